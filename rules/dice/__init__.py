"""Dice notation, in stages: text, tree, pool, roll."""
