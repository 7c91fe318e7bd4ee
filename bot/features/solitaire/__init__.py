"""Solitaire: the board, its modes and its result."""
