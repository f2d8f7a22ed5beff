"""Runs the unmodified bot as its own process, against a stand-in for Discord on loopback."""
