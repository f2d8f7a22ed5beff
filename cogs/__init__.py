"""Discord: commands, buttons and what they show."""
