"""Stored challenges and duels."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Literal

import sqlalchemy as sa

from bot.engine import Action, Duel, Rules
from bot.storage.database import Transaction
from bot.storage.tables import LIVE_DUEL, duels

c = duels.c
RulesName = Literal["Classic", "Casino"]
_RULES = {"Classic": Rules.CLASSIC, "Casino": Rules.CASINO}


@dataclass(frozen=True)
class DuelGame:
    """A challenge, and then its draws and actions."""

    id: int
    guild_id: int
    channel_id: int
    player1: int
    player2: int | None  # None while anyone may accept.
    rules: RulesName
    deadline: int  # Of the challenge, then of each turn, then of a rematch offer.
    status: Literal["open", "playing", "over", "declined", "withdrawn", "lapsed"] = "open"
    message_id: int | None = None
    dealer_seat: int | None = None
    draws: str = ""
    actions: str = ""
    forfeited_by: int | None = None
    winner: int | None = None
    rematch_by: int | None = None
    rematch_id: int | None = None

    @property
    def rule_set(self) -> Rules:
        return _RULES[self.rules]

    @cached_property
    def state(self) -> Duel:
        draw = map(int, self.draws.split()).__next__
        duel = Duel.deal(self.rule_set, draw)
        for turn, action in enumerate(self.actions.split()):
            duel = duel.play(turn % 2 + 1, Action(action), draw)
        return duel.forfeit(self.forfeited_by) if self.forfeited_by else duel

    @property
    def version(self) -> int:
        return len(self.actions.split())

    @property
    def seats(self) -> dict[int, int]:
        """The user in each seat that is taken."""
        return {1: self.player1} | ({2: self.player2} if self.player2 else {})

    @property
    def members(self) -> dict[int, int]:
        """The seat of each player who is not the dealer."""
        return {user: seat for seat, user in self.seats.items() if seat != self.dealer_seat}


def _all(tx: Transaction, query: sa.Executable) -> list[DuelGame]:
    return [DuelGame(**row._asdict()) for row in tx.execute(query)]


def get(tx: Transaction, duel_id: int) -> DuelGame | None:
    """Load a duel and hold it against other writers until the transaction ends."""
    return next(iter(_all(tx, duels.select().where(c.id == duel_id).with_for_update())), None)


def add(tx: Transaction, duel: DuelGame) -> DuelGame:
    tx.execute(duels.insert(), asdict(duel))
    return duel


def update(tx: Transaction, duel: DuelGame, **changes: Any) -> DuelGame:
    tx.execute(duels.update().where(c.id == duel.id), changes)
    return replace(duel, **changes)


def involving(user_id: int) -> sa.ColumnElement[bool]:
    return (c.player1 == user_id) | (c.player2 == user_id)


def running(tx: Transaction, user_id: int, guild_id: int | None = None) -> list[DuelGame]:
    """The member's duels in play, in one server or in all."""
    query = duels.select().where(LIVE_DUEL, c.status == "playing", involving(user_id))
    return _all(tx, query if guild_id is None else query.where(c.guild_id == guild_id))


def unplayed_challenges(tx: Transaction, like: DuelGame, now: int) -> list[DuelGame]:
    """Other challenges between the same two that are, or would still be, open."""
    pair = (c.player1 == like.player1, c.guild_id == like.guild_id, c.player2 == like.player2)
    unplayed = c.status.in_(("open", "declined", "withdrawn"))
    return _all(tx, duels.select().where(*pair, unplayed, c.deadline > now, c.id != like.id))


def overdue(tx: Transaction, now: int) -> list[DuelGame]:
    return _all(tx, duels.select().where(LIVE_DUEL, c.deadline <= now))


def head_to_head(tx: Transaction, duel: DuelGame) -> dict[int | None, int]:
    """The pair's finished duels in this server, counted by winner; None counts draws."""
    winners: dict[int | None, int] = {}
    for first, second in (duel.player1, duel.player2), (duel.player2, duel.player1):
        pair = (c.player1 == first, c.guild_id == duel.guild_id, c.player2 == second)
        query = sa.select(c.winner, sa.func.count()).where(*pair, c.status == "over")
        for winner, games in tx.execute(query.group_by(c.winner)):
            winners[winner] = winners.get(winner, 0) + games
    return winners
