"""What the bot posts about each day's deal."""
