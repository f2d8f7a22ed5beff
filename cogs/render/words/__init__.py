"""Events and characters in words, for any message to use."""
