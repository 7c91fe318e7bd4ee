"""The game and the dates that samples are made from."""

from dataclasses import replace
from datetime import date

from bot.core.members import Member
from bot.features.solitaire.model import SolitaireGame, Status
from bot.loading import parts_without_a_bot

DECK = "AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C"
PARTS = parts_without_a_bot()
ORDER = tuple(range(1, 17))
ID, DAY, LATER = 1 << 60, date(2026, 9, 30), 1_790_812_800


def game_of(member: Member, turn: int = 0, placed: int = 16) -> SolitaireGame:
    """The slots are played in order, starting from one that depends on `turn`."""
    moves = (*ORDER[turn % 16 :], *ORDER[: turn % 16])[:placed]
    game = SolitaireGame(ID + turn, 1, member.id, DECK, moves=moves)
    if placed < len(ORDER):
        return game
    return replace(game, status=Status.FINISHED, score=game.view.score, par=46, given_away=11.3)
