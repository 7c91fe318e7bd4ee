"""Finding a time zone from what an admin types."""

from bot.zones.search import resolve, suggest

__all__ = ["resolve", "suggest"]
