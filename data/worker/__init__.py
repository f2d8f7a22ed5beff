"""A second process for heavy work, which can be stopped when it takes too long or too much."""
