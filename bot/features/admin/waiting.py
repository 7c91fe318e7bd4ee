"""What /help offers a member."""

from bot.core.store import people, places
from bot.core.visit import BOT_DM, Visit
from bot.db.database import Transaction
from bot.features.admin.model import Waiting
from bot.features.contests.faceoff import store as faceoffs
from bot.features.league.daily import service as daily
from bot.features.solitaire import store as solitaires

_MOST_FACE_OFFS = 1  # More would not fit on a phone. The next appears once this one is played.


def waiting(tx: Transaction, visit: Visit) -> Waiting:
    place_id, user_id = visit.place_id, visit.user_id
    has_game = solitaires.open_free_game(tx, place_id, user_id) is not None
    if place_id == BOT_DM:
        return Waiting(has_company=False, has_daily=False, has_game=has_game, face_offs=[])
    unplayed = faceoffs.unplayed(tx, place_id, user_id, visit.now)[:_MOST_FACE_OFFS]
    friends = people.named(tx, place_id, [friend_id for _, friend_id in unplayed])
    return Waiting(
        has_company=True,
        has_daily=daily.has_try_left(tx, places.get(tx, place_id), user_id, visit.now),
        has_game=has_game,
        face_offs=[(face_off_id, friends[friend_id]) for face_off_id, friend_id in unplayed],
    )
