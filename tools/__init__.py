"""Programs for the bot's developers. They are not installed with it."""
