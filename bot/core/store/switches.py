"""Since when each feature has been switched off."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.core.parts import ON_COMEBACK, ON_SWITCH_OFF, parts_of
from bot.db.database import Transaction, write
from bot.db.tables.live import features_off


def note_start(tx: Transaction, off: Collection[str], now: int) -> None:
    """Remember what is off from now on, and let whatever is back on make up for its time off."""
    was_off = dict(tx.execute(sa.select(features_off.c.name, features_off.c.since)).all())
    for name in set(off) - was_off.keys():
        write(tx, features_off.insert().values(name=name, since=now))
        for feature, wind_up in parts_of(tx).with_switched_off().of(ON_SWITCH_OFF):
            if feature == name:
                wind_up(tx, now)
    for name in was_off.keys() - set(off):
        write(tx, features_off.delete().filter_by(name=name))
        for comeback in parts_of(tx).of(ON_COMEBACK):
            if comeback.feature == name:
                comeback.make_up(tx, was_off[name], now)
