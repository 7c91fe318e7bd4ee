"""Learning to play: lessons, hints, reviews and puzzles."""
