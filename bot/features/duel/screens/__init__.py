"""What a duel's messages show."""
