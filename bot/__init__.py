"""Blackjack Solitaire and blackjack duels, on Discord and in the terminal."""
