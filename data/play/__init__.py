"""How a request is run, at once or after waiting, and the few writes that make no entry."""
