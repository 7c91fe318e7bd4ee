"""A challenge: a finished game's cards, offered to friends."""
