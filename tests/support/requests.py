"""Whole games, played by calling the service inside one transaction."""

from dataclasses import replace
from functools import partial

from bot.core.calendar import DAY
from bot.core.visitors import Visitors
from bot.features.admin import service as settings
from bot.features.daily import places as daily_places
from bot.features.daily import service as daily
from bot.features.daily import settings as daily_settings
from bot.features.duel import invitations
from bot.features.duel import service as duels
from bot.features.duel.invitations import Invitation
from bot.features.duel.matches import Move
from bot.features.solitaire import service as solitaire
from tests.support.games import at, visit

_DAILY = {
    "post_hour": daily_settings.save_hour,
    "daily_card": daily_settings.save_scores,
    "champion_role_id": daily_settings.save_role,
    "recap_channel_id": daily_settings.save_channel,
}


def fill(tx, user, game, now=0, slots=range(1, 17)):
    for version, slot in enumerate(slots):
        game = solitaire.place_card(tx, visit(user, now), game.id, version, slot).game
    return game


def play_daily(tx, user, began, ended=None, slots=range(1, 17), place=1):
    game = daily.start(tx, visit(user, at(began), place)).game
    return fill(tx, user, game, at(ended or began), slots)


def fight(tx, winner, loser, *, finish=True):
    duel = invitations.issue(tx, visit(loser), Invitation(winner)).duel
    invitations.accept(tx, visit(winner), duel.id)
    moves = [(loser, "stand"), (winner, "hit"), (loser, "stand"), (winner, "stand")]
    for version, (user, action) in enumerate(moves if finish else []):
        duels.play(tx, visit(user), duel.id, version, Move(action))
    return duel.id


def configure(tx, now=0, **changes):
    admin = visit(99, now, is_manager=True)
    Visitors().store(tx, admin)
    is_first = daily_places.get(tx, admin.place_id).recap_day is None
    midnight = {"post_hour": 0} if "recap_channel_id" in changes else {}
    changes = midnight | changes
    saves = [partial(save, changes.pop(name)) for name, save in _DAILY.items() if name in changes]
    if changes.pop("recap_off", False):
        saves.append(partial(daily_settings.save_channel, None))
    shared = partial(settings.configure, settings.Changes(**changes))
    settings.save_all(tx, admin, [shared, *saves])
    place = daily_places.get(tx, admin.place_id)
    if midnight and is_first:  # As if the post that a new channel gets at once were past.
        daily_places.save(tx, replace(place, recap_day=place.recap_day + DAY))
    return place
