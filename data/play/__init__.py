"""How a request is run: at once, after a question, after approval, or as a draft."""
