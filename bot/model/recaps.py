"""A day's results, as its recap tells them."""

from dataclasses import dataclass
from datetime import date

from bot.model.rankings import Entry, Ranking


@dataclass(frozen=True)
class Recap:
    place_id: int
    channel_id: int
    locale: str
    day: date
    podium: Ranking
    par: int | None
    champions: list[Entry]  # Of the month that this day ended, if it ended one.
