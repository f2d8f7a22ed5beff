"""/setup, /campaign and /privacy."""
