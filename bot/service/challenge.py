"""Getting two players to a table. A member plays one duel at a time in a server."""

from dataclasses import replace

from bot.engine.duel import other
from bot.service import duel as playing
from bot.service.denials import Denied, Why
from bot.storage import duels
from bot.storage.database import Transaction, lock
from bot.storage.duels import DuelGame

OFFER_SECONDS = 5 * 60


def issue(tx: Transaction, wanted: DuelGame, now: int) -> tuple[DuelGame, bool]:
    """The duel to show for a new challenge, and whether to ping its target."""
    lock(tx, wanted.guild_id)
    if running := duels.running(tx, wanted.player1, wanted.guild_id):
        return running[0], False
    if wanted.player1 == wanted.player2:
        raise Denied(Why.CHALLENGED_SELF)
    earlier = duels.unplayed_challenges(tx, wanted, now)
    for duel in earlier:
        if duel.status == "open" and duel.rules == wanted.rules:
            return duel, False
    # Another process may have had the same request first; both must give the same answer.
    duel = duels.get(tx, wanted.id) or duels.add(tx, replace(wanted, deadline=now + OFFER_SECONDS))
    if duel.dealer_seat and duel.status == "open":
        duel = playing.begin(tx, duel, now)
    return duel, duel.status == "open" and duel.player2 is not None and not earlier


def accept(tx: Transaction, guild_id: int, duel_id: int, user_id: int, now: int) -> DuelGame:
    lock(tx, guild_id)
    duel = _addressed_to(tx, duel_id, user_id)
    if duel.status != "open":
        return duel
    if user_id == duel.player1:
        raise Denied(Why.OWN_CHALLENGE)
    if duel.deadline <= now:
        return duels.update(tx, duel, status="lapsed")
    _check_free(tx, duel, user_id)
    return playing.begin(tx, duels.update(tx, duel, player2=user_id), now)


def call_off(tx: Transaction, duel_id: int, user_id: int) -> DuelGame:
    """The challenger withdraws, or the target declines."""
    duel = _addressed_to(tx, duel_id, user_id)
    if duel.status != "open":
        return duel
    if user_id not in duel.members:
        raise Denied(Why.NOT_YOUR_CHALLENGE)
    return duels.update(tx, duel, status="withdrawn" if user_id == duel.player1 else "declined")


def rematch(
    tx: Transaction, guild_id: int, duel_id: int, user_id: int, new_id: int, now: int
) -> DuelGame:
    """Offer a rematch, or begin it with the seats swapped if the other player has offered."""
    lock(tx, guild_id)
    duel = playing.load_dealt(tx, duel_id, user_id)
    if duel.id != duel_id or duel.status != "over":
        return duel
    _check_free(tx, duel, user_id)
    offered = duel.rematch_by not in (None, user_id) and now < duel.deadline
    if not (offered or duel.dealer_seat):
        return duels.update(tx, duel, rematch_by=user_id, deadline=now + OFFER_SECONDS)
    duels.update(tx, duel, rematch_id=new_id)
    swapped = DuelGame(
        id=new_id,
        guild_id=duel.guild_id,
        channel_id=duel.channel_id,
        message_id=duel.message_id,
        player1=duel.seats[2],
        player2=duel.seats[1],
        dealer_seat=duel.dealer_seat and other(duel.dealer_seat),
        rules=duel.rules,
        deadline=now,
    )
    return playing.begin(tx, duels.add(tx, swapped), now)


def _addressed_to(tx: Transaction, duel_id: int, user_id: int) -> DuelGame:
    duel = playing.load(tx, duel_id)
    if duel.player2 and user_id not in duel.members:
        raise Denied(Why.NOT_YOUR_CHALLENGE if duel.status == "open" else Why.NOT_YOUR_DUEL)
    return duel


def _check_free(tx: Transaction, duel: DuelGame, user_id: int) -> None:
    for member in dict.fromkeys((user_id, *duel.members)):
        if duels.running(tx, member, duel.guild_id):
            raise Denied(Why.YOU_ARE_BUSY if member == user_id else Why.THEY_ARE_BUSY)
