"""Whole messages: a module for each kind."""
