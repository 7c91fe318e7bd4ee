"""Running shared games: their messages, their clocks, and all other timed work."""
