"""Exact chances, from the same stage functions that resolve a real blow."""
