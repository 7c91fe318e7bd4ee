"""The rules and the list of commands, short enough for one phone screen."""

from bot.ui.screen import Rule, Screen

_SOLITAIRE = """\
**Blackjack Solitaire**
Place each card, or discard up to 4. Every row and column is a hand. J, Q, K count 10; aces 1 or 11.
Two-card 21 scores **10**, other 21s **7**
20, 19, 18, 17 score **5, 4, 3, 2**
16 or less scores **1**, a bust **0**
Aim for **30**, then for **par**: the coach's score on your cards."""

_DUEL = """\
**The duel**
Take turns to Hit or Stand, hands secret. Over 21 loses. Two Stands in a row end it; higher wins.
-# Aces count 1. Casino rules: aces 1 or 11, two cards to start, one face up. \
The dealer can't see your secret cards."""

_COMMANDS = """\
`/solitaire` play or resume
`/daily` the server's deal, one try
`/duel` a member, anyone, or me
`/leaderboard` `/stats` records
`/settings` for admins
`/forget-me` delete your data"""

_DETAILS = (
    "The game ends when slots 1 to 16 are full. A placed card never moves, and each hand counts "
    "an ace as suits it best. A game with a **Hint** sets no record."
)
_CREDIT = "-# After Warren Schwader's Blackjack Square."

RULES = Screen([_SOLITAIRE, f"{_DETAILS}\n{_CREDIT}"])
HELP = Screen([_SOLITAIRE, Rule(), _DUEL, Rule(), f"{_COMMANDS}\n{_CREDIT}"])
