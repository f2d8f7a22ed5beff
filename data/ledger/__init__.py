"""The log of every action, with what each one changed."""
