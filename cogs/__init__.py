"""Every module here is a discord.py extension, which the bot loads at start."""
