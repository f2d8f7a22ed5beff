"""The bot itself: starting, registering commands and stopping."""
