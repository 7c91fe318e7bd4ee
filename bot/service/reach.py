"""Keeping a shared game's messages within reach of any process."""

from collections.abc import Callable, Collection
from typing import TypeVar

from bot.model.shared import Claim, GameRef, Snapshot
from bot.model.timers import Proof
from bot.storage import timers, tokens
from bot.storage.database import Transaction
from bot.visit import SealedToken

S = TypeVar("S", bound=Snapshot)
Advance = Callable[[Transaction, int, int, Proof | None], S | None]
Move = Callable[[Transaction, int, int, int], None]


def advance(
    tx: Transaction, job: Advance[S], game_id: int, now: int, proof: Proof | None
) -> S | None:
    """Run a kind's `advance`. A game that is gone, or has had a rematch, needs no timer."""
    snapshot = job(tx, game_id, now, proof)
    if snapshot is None or snapshot.ref.id != game_id:
        timers.remove(tx, game_id)
    return snapshot


def settle(
    tx: Transaction,
    load: Advance[S],
    move: Move,
    posted: GameRef,
    token: SealedToken | None,
    now: int,
) -> S | None:
    """Store where a game was `posted`, unless it has a newer message. Returns it as it was."""
    assert posted.message_id
    snapshot = load(tx, posted.id, now, None)
    if snapshot and posted.message_id > (snapshot.ref.message_id or 0):
        move(tx, snapshot.ref.id, posted.channel_id, posted.message_id)
    if snapshot and token:
        tokens.keep(tx, snapshot.ref, token)
    return snapshot


def keep(tx: Transaction, sent: Collection[tuple[GameRef, SealedToken]]) -> None:
    for game, token in sent:
        tokens.keep(tx, game, token)


def claim_and_recall(
    tx: Transaction, game: GameRef, wanted: Collection[Claim], now: int
) -> tuple[list[Claim], list[SealedToken]]:
    """The claims that were won, and the game's tokens, which may show that one is not needed."""
    return tokens.claim(tx, game, wanted, now), tokens.recall(tx, game, now)
