"""Whole games, played by calling the service inside one transaction."""

from dataclasses import replace

from bot.core.calendar import DAY
from bot.core.store import places
from bot.core.visitors import Visitors
from bot.features.admin import model as admin_model
from bot.features.admin import service as settings
from bot.features.duel import invitations
from bot.features.duel import service as duels
from bot.features.duel.invitations import Invitation
from bot.features.duel.matches import Move
from bot.features.league.daily import service as daily
from tests.support.games import at, visit


def fill(tx, user, game, now=0, slots=range(1, 17)):
    for version, slot in enumerate(slots):
        game = daily.place_card(tx, visit(user, now), game.id, version, slot).game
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
    is_first = places.get(tx, admin.place_id).recap_day is None
    midnight = {"post_hour": 0} if "recap_channel_id" in changes else {}
    found = settings.configure(tx, admin, admin_model.Changes(**midnight | changes))
    if midnight and is_first:  # As if the post that a new channel gets at once were past.
        places.save(tx, replace(found.place, recap_day=found.place.recap_day + DAY))
    return found
