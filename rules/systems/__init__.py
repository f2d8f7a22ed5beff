"""Wound systems as files: the format, reading and writing it, and those that are bundled."""
