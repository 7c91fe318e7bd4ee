"""The schema. Ids are Discord's, and times are Unix seconds.

`guilds` has a row for every place, and `guild_id` names a place of any kind. Erasing a place or
a member finds their rows by the names `guild_id` and `user_id`.
"""

# Importing each file declares its tables.
from bot.db.tables import cups, duels, live, places, records, solitaires  # noqa: F401
from bot.db.tables.columns import listed, metadata, numbers

__all__ = ["listed", "metadata", "numbers"]
