"""Deals and short cuts that many tests share."""

import itertools
from contextlib import closing
from datetime import UTC, datetime

import sqlalchemy as sa

from bot.core.visit import Visit
from bot.db.database import Database
from bot.db.tables.columns import metadata
from bot.engine import Deck, Solitaire

# Slots 1 to 16 in order give rows of 21, 21, 21 and 20, and columns of blackjack, 21, 17, 26 and 8.
DECK = "AS 2H 3C 9D 6S KH 4D 2C 3H 2S 5C 6H 10S 10D 6C 4S QC JD 8H 7C"
SCORE = 46
_request_ids = itertools.count(1)


def finished(deck=DECK):
    return Solitaire(Deck.parse(deck), tuple(range(1, 17)))


def at(text):
    """Unix seconds for a time in UTC."""
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


def visit(user_id, now=0, place_id=1, **more):
    """A request with a new id, for calling the service directly."""
    more = {"name": f"user{user_id}", "channel_id": 1, **more}
    return Visit(next(_request_ids), user_id, place_id, now, **more)


def everything(tx):
    """Every stored row, by table."""
    return {
        table.name: [
            row._asdict() for row in tx.execute(sa.select(table).order_by(*table.primary_key))
        ]
        for table in metadata.sorted_tables
    }


def stored(address):
    with closing(Database(address)) as database, database.transaction(snapshot=True) as tx:
        return everything(tx)
