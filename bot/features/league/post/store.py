"""Each place's card for the day's deal."""

from datetime import date

import sqlalchemy as sa

from bot.core.calendar import DAY
from bot.db.database import Row, Transaction, write
from bot.db.tables.places import daily_cards
from bot.db.tables.solitaires import solitaires
from bot.features.league.post.model import DailyPost

c = daily_cards.c
_BRING = sa.text(
    "INSERT INTO daily_cards (id, guild_id, day, channel_id, revision, has_recap) "
    "VALUES (:id, :place, :day, :channel, 0, :has_recap) "
    "ON CONFLICT (guild_id, day) DO UPDATE SET revision = daily_cards.revision + 1, "
    "has_recap = daily_cards.has_recap OR excluded.has_recap, "
    "channel_id = CASE WHEN daily_cards.message_id IS NULL "
    "THEN excluded.channel_id ELSE daily_cards.channel_id END "
    "RETURNING id, guild_id, day, channel_id, message_id, revision, has_recap"
).columns(*c)


def _read(row: Row | None) -> DailyPost | None:
    return DailyPost(*row) if row else None


def bring(tx: Transaction, new: DailyPost) -> DailyPost:
    """Add the day's card, or revise the one there is, which moves here if it is unposted."""
    day = new.day.isoformat()
    values = {"id": new.id, "place": new.place_id, "day": day, "channel": new.channel_id}
    return DailyPost(*tx.execute(_BRING, values | {"has_recap": new.has_recap}).one())


def revise(tx: Transaction, place_id: int, day: date) -> list[DailyPost]:
    """The posts that show a day's scores: its own, and the next if that has a recap."""
    shows_it = (c.day == day) | ((c.day == day + DAY) & c.has_recap)
    statement = daily_cards.update().where(c.guild_id == place_id, shows_it)
    rows = tx.execute(statement.values(revision=c.revision + 1).returning(*c))
    return [DailyPost(*row) for row in rows]


def revise_all(tx: Transaction) -> list[DailyPost]:
    rows = tx.execute(daily_cards.update().values(revision=c.revision + 1).returning(*c))
    return [DailyPost(*row) for row in rows]


def drop_recap(tx: Transaction, card_id: int) -> None:
    write(tx, daily_cards.update().filter_by(id=card_id).values(has_recap=False))


def listing(tx: Transaction, user_id: int, place_id: int | None = None) -> list[DailyPost]:
    """The posts that may name a member, in one place or in all."""
    game = solitaires.c
    has_played = sa.exists().where(
        game.user_id == user_id, game.guild_id == c.guild_id, (game.day == c.day) | c.has_recap
    )
    query = daily_cards.select().where(has_played).order_by(c.guild_id, c.day)
    rows = tx.execute(query.filter_by(guild_id=place_id) if place_id else query)
    return [DailyPost(*row) for row in rows]


def get(tx: Transaction, card_id: int) -> DailyPost | None:
    return _read(tx.execute(daily_cards.select().filter_by(id=card_id)).first())


def set_address(tx: Transaction, card_id: int, channel_id: int, message_id: int) -> None:
    posted = {"channel_id": channel_id, "message_id": message_id}
    write(tx, daily_cards.update().filter_by(id=card_id).values(posted))
