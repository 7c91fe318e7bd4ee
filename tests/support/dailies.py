"""Daily results stored directly, for tests that need exact scores or many players."""

from datetime import date

from bot.core.store import people
from bot.features.solitaire import store as solitaires
from bot.features.solitaire.model import SolitaireGame, Status
from cogs.daily import DAILY_MODE
from tests.support.games import DECK, at, visit

PAR = 45


def store_dailies(tx, day, scores, name=None, place=1):
    """`scores` is by member."""
    for user, score in scores.items():
        game = SolitaireGame(
            id=visit(user).request_id,
            place_id=place,
            user_id=user,
            deck=DECK,
            mode=DAILY_MODE,
            day=date.fromisoformat(day),
            moves=tuple(range(1, 17)),
            status=Status.FINISHED,
            score=score,
            par=PAR,
            ended_at=at(day),
        )
        solitaires.add(tx, game)
        people.note(tx, place, user, name or f"user{user}", "en")
