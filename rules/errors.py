"""The one error that is the user's to fix."""


class Refusal(Exception):
    """Says what was wrong and how to fix it, in plain text. Nothing has changed."""
