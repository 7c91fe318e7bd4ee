"""The rules and the list of commands."""

from bot.ui.screen import Rule, Screen

_SOLITAIRE = """\
### Blackjack Solitaire
Put each card in a free slot, or in one of four discards. When the grid is full, its four rows \
and five columns score as blackjack hands. J, Q and K count 10; an ace counts 1 or 11.
- Blackjack (21 in an outer column): **10**
- Any other 21: **7**
- 20, 19, 18, 17: **5, 4, 3, 2**
- 16 or less: **1** · over 21: **0**

Beat **30**, then try for **par**: the coach's score on your cards."""

_CREDIT = "-# Solitaire is based on Blackjack Square by Warren Schwader."

_DUEL = """\
### The duel
Take turns to **Hit** or **Stand**, with secret hands. Go over 21 and you lose. Two Stands in a \
row end it, and the higher score wins; until then you may Hit after a Stand. A turn lasts 3 minutes.
**Classic:** aces count 1. **Casino:** aces 1 or 11, two cards to start, the first face up."""

_COMMANDS = """\
`/solitaire` play or resume, with hints and a review
`/daily` one try at the server's deal of the day
`/duel` challenge a member, anyone, or me (I see only my own view of the table)
`/leaderboard` · `/stats` see the records
`/settings` time zone and recap, for admins
`/forget-me` delete your data"""

RULES = Screen([f"{_SOLITAIRE}\n{_CREDIT}"])
HELP = Screen([_SOLITAIRE, _DUEL, Rule(), f"{_COMMANDS}\n{_CREDIT}"])
