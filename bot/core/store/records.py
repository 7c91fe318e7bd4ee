"""Each member's running counts."""

import sqlalchemy as sa

from bot.core.members import Tally
from bot.db.database import Transaction, upsert, write
from bot.db.tables.records import COUNTS, records

_ADD = upsert(records, **{name: f"records.{name} + excluded.{name}" for name in COUNTS})


def _add(tx: Transaction, place_id: int, user_id: int, amounts: dict[str, int]) -> None:
    row = {"guild_id": place_id, "user_id": user_id, **dict.fromkeys(COUNTS, 0), **amounts}
    write(tx, _ADD, row)


def add_daily(tx: Transaction, place_id: int, user_id: int, score: int) -> None:
    _add(tx, place_id, user_id, {"daily_games": 1, "daily_points": score})


def add_duel(tx: Transaction, place_id: int, user_id: int, result: Tally, *, dealer: bool) -> None:
    prefix = "dealer_" if dealer else ""
    _add(tx, place_id, user_id, {prefix + name: count for name, count in vars(result).items()})


def duels_won(tx: Transaction, place_id: int, user_id: int) -> int:
    """Against members and the dealer, including duels that an opponent has since erased."""
    query = sa.select(records.c.wins + records.c.dealer_wins)
    return tx.scalar(query.filter_by(guild_id=place_id, user_id=user_id)) or 0


def add_faceoff(tx: Transaction, place_id: int, user_id: int, result: Tally) -> None:
    _add(tx, place_id, user_id, {f"faceoff_{name}": count for name, count in vars(result).items()})


def add_night_win(tx: Transaction, place_id: int, user_id: int) -> None:
    _add(tx, place_id, user_id, {"night_wins": 1})


def add_cup_win(tx: Transaction, place_id: int, user_id: int) -> None:
    _add(tx, place_id, user_id, {"cup_wins": 1})
