"""Discord in and out, on discord.py. It knows no feature."""
