"""Both games in a terminal: solitaire, and the duel over TCP."""

from bot.console.solitaire import BlackjackSolitaire, BlackjackSolitaireStart

__all__ = ["BlackjackSolitaire", "BlackjackSolitaireStart"]
