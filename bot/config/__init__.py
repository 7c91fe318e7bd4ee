"""Settings, from the environment and from a `.env` file in the current folder."""

from bot.config.settings import TOKEN_FIX, Settings, database_url, export_postgres_variables, load
from bot.config.sources import BadSetting

__all__ = [
    "TOKEN_FIX",
    "BadSetting",
    "Settings",
    "database_url",
    "export_postgres_variables",
    "load",
]
