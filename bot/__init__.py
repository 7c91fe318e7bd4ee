"""Blackjack Solitaire and blackjack duels, on Discord and in the terminal."""

__version__ = "2.1.0"
