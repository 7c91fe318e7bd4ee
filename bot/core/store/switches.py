"""Since when each feature has been switched off."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.core.parts import ON_SWITCH, parts_of
from bot.db.database import Transaction, write
from bot.db.tables.live import features_off


def note_start(tx: Transaction, off: Collection[str], now: int) -> None:
    """Remember what is off from now on, and let whatever is back on make up for its time off."""
    was_off = dict(tx.execute(sa.select(features_off.c.name, features_off.c.since)).all())
    for name in set(off) - was_off.keys():
        write(tx, features_off.insert().values(name=name, since=now))
    write(tx, features_off.delete().where(features_off.c.name.not_in(list(off))))
    for feature, when_off, when_back in parts_of(tx).with_switched_off().of(ON_SWITCH):
        if feature in off and feature not in was_off:
            when_off(tx, now)
        elif feature in was_off and feature not in off:
            when_back(tx, was_off[feature], now)
