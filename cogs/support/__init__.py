"""What the cogs share: the bot, answering, options, and the way to the game."""
