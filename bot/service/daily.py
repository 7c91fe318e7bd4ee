"""The daily deal: one try per member, the same cards for the whole server."""

from dataclasses import dataclass
from datetime import date, timedelta

from bot.service import solitaire
from bot.service.denials import Denied, Why
from bot.storage import deals, guilds, records, solitaires
from bot.storage.database import Transaction, lock
from bot.storage.solitaires import SolitaireGame

DAY = timedelta(1)


@dataclass(frozen=True)
class Standing:
    """Where an ended daily game leaves its player."""

    entry: records.Entry | None
    streak: int
    next_deal: int | None  # None when a newer deal is already out.


def start(
    tx: Transaction,
    game_id: int,
    guild_id: int,
    user_id: int,
    now: int,
    as_text: bool | None = None,
) -> SolitaireGame:
    """Yesterday's game if it is unfinished, or else today's, begun now if need be."""
    lock(tx, user_id)
    today = guilds.get(tx, guild_id).day_at(now)
    game = solitaires.daily_game(tx, guild_id, user_id, today - DAY)
    if game is None or game.status != "playing":
        game = solitaires.daily_game(tx, guild_id, user_id, today)
    if game is None:
        deck = deals.deck_of(tx, guild_id, today, solitaire.fresh_deck())
        if deals.was_tried(tx, guild_id, today, deck, user_id):
            raise Denied(Why.TRY_SPENT)
        game = solitaires.add(tx, SolitaireGame(game_id, guild_id, user_id, deck, today))
    return solitaire.shown_as(tx, game, as_text)


def standing(tx: Transaction, game: SolitaireGame, now: int) -> Standing:
    assert game.day
    guild = guilds.get(tx, game.guild_id)
    table = records.daily_points(guild.id, game.day, game.day)
    mine = records.ranked(tx, table, range(1), game.user_id)  # No one is at position 0.
    days = solitaires.days_finished(tx, guild.id, game.user_id)
    next_deal = guild.end_of(game.day)
    return Standing(
        mine[0] if mine else None, run_to(game.day, days), next_deal if now < next_deal else None
    )


def run_to(day: date, days: set[date]) -> int:
    """How many days in a row, ending with `day`, are among `days`."""
    length = 0
    while day - length * DAY in days:
        length += 1
    return length


def claim_share(
    tx: Transaction, game_id: int, user_id: int, request_id: int, now: int
) -> tuple[SolitaireGame, Standing]:
    """Let one request post the share card. Two processes may both hold that request."""
    game = solitaire.load(tx, game_id, user_id)
    if not game.day or game.status != "finished":
        raise Denied(Why.NOT_FINISHED)
    if game.shared_by not in (None, request_id):
        raise Denied(Why.ALREADY_SHARED)
    return solitaires.update(tx, game, shared_by=request_id), standing(tx, game, now)


def release_share(tx: Transaction, game: SolitaireGame) -> None:
    """The card could not be posted, so Share works again."""
    solitaires.update(tx, game, shared_by=None)
