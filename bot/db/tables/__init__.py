"""The schema. Ids are Discord's, and times are Unix seconds.

`guilds` has a row for every place, and `guild_id` names a place of any kind. Erasing a place or
a member finds their rows by the names `guild_id` and `user_id`.
"""

# Importing each file declares its tables, whether or not the feature that uses them is loaded.
from . import cups, duels, live, places, records, solitaires

__all__ = ["cups", "duels", "live", "places", "records", "solitaires"]
