"""The SQL of play: a module for each table, with those that hang off it."""
