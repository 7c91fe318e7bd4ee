"""Each place's card for the day's deal."""

from dataclasses import replace
from datetime import date

import sqlalchemy as sa

from bot.core.calendar import DAY
from bot.db.database import Row, Transaction, write
from bot.db.tables.places import daily_cards
from bot.db.tables.solitaires import solitaires
from bot.features.daily.post_model import DailyPost

c = daily_cards.c


def _read(row: Row | None) -> DailyPost | None:
    return DailyPost(*row) if row else None


def add(tx: Transaction, post: DailyPost) -> DailyPost:
    values = {name: value for name, value in vars(post).items() if name != "place_id"}
    write(tx, daily_cards.insert(), values | {"guild_id": post.place_id})
    return post


def add_with_recap(tx: Transaction, post: DailyPost) -> DailyPost:
    """If that channel has the day's post already, the recap is added to that one."""
    for old in of_day(tx, post.place_id, post.day):
        if old.channel_id == post.channel_id:
            changes = {"has_recap": True, "revision": old.revision + 1}
            write(tx, daily_cards.update().filter_by(id=old.id).values(changes))
            return old
    return add(tx, replace(post, has_recap=True))


def move(tx: Transaction, post: DailyPost, channel_id: int) -> DailyPost:
    """Send a post that has yet to be made to another channel."""
    moved = replace(post, channel_id=channel_id, revision=post.revision + 1)
    changes = {"channel_id": channel_id, "revision": moved.revision}
    write(tx, daily_cards.update().filter_by(id=post.id).values(changes))
    return moved


def delete(tx: Transaction, card_id: int) -> None:
    write(tx, daily_cards.delete().filter_by(id=card_id))


def of_day(tx: Transaction, place_id: int, day: date) -> list[DailyPost]:
    rows = tx.execute(daily_cards.select().filter_by(guild_id=place_id, day=day))
    return [DailyPost(*row) for row in rows]


def revise(tx: Transaction, place_id: int, day: date) -> list[DailyPost]:
    """The posts that show a day's scores: its own, and the next if that has a recap."""
    shows_it = (c.day == day) | ((c.day == day + DAY) & c.has_recap)
    statement = daily_cards.update().where(c.guild_id == place_id, shows_it)
    rows = tx.execute(statement.values(revision=c.revision + 1).returning(*c))
    return [DailyPost(*row) for row in rows]


def revise_all(tx: Transaction, place_id: int | None) -> list[DailyPost]:
    statement = daily_cards.update().values(revision=c.revision + 1).returning(*c)
    rows = tx.execute(statement.filter_by(guild_id=place_id) if place_id else statement)
    return [DailyPost(*row) for row in rows]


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
    is_newest = sa.func.coalesce(daily_cards.c.message_id, 0) < message_id
    write(tx, daily_cards.update().filter_by(id=card_id).where(is_newest).values(posted))
