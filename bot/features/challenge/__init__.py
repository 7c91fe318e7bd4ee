"""A finished game's cards, offered to friends for one try each."""
