"""Deleting all that is stored about a member or a server."""

from bot.storage.database import Transaction
from bot.storage.duels import involving
from bot.storage.tables import duels, guilds, metadata, records, solitaires


def erase_member(tx: Transaction, user_id: int) -> None:
    tx.execute(solitaires.delete().where(solitaires.c.user_id == user_id))
    tx.execute(duels.delete().where(involving(user_id)))
    tx.execute(records.delete().where(records.c.user_id == user_id))


def erase_guild(tx: Transaction, guild_id: int) -> None:
    for table in metadata.sorted_tables:
        tx.execute(
            table.delete().where(table.c["id" if table is guilds else "guild_id"] == guild_id)
        )
