"""A day's recap, and when each one is owed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum

from bot.core.calendar import DAY, month_after
from bot.core.games import GameRef, Kind
from bot.core.members import Member
from bot.core.places import Place
from bot.features.league.tables.model import Entry, Ranking
from bot.language import translatable

MOST_PINGS = 100  # Discord's limit for one message.
MOST_REMINDED = MOST_PINGS - 10  # Which leaves room for a month's champions.
_OLDEST = 3 * DAY  # After a longer outage, a day's podium is no longer news.


@dataclass(frozen=True)
class Recap:
    place_id: int
    channel_id: int
    locale: str
    day: date
    podium: Ranking
    par: int | None
    streak: int  # Of days on which anyone played.
    season: list[Entry]  # The leaders of the month that this day ended, if it ended one.
    next_night: int | None
    reminded: list[int]
    namesakes: Sequence[Member] = ()

    @property
    def champions(self) -> list[Entry]:
        return [entry for entry in self.season if entry.rank == 1]


def due_at(place: Place) -> int | None:
    """When the place's next recap is to be posted."""
    if place.recap_channel_id is None or place.recap_day is None:
        return None
    return place.calendar.closes_at(place.recap_day + DAY)


def day_owed(place: Place, now: int) -> date | None:
    """The earliest day whose recap is due. Old ones are dropped, but not a month's last."""
    due = due_at(place)
    if due is None or due > now or place.recap_day is None:
        return None
    owed = place.recap_day + DAY
    closed = place.calendar.last_closed_day(now)
    month_end = month_after(place.calendar.last_closed_month(now)) - DAY
    oldest = closed - _OLDEST
    return max(owed, min(oldest, month_end) if owed <= month_end else oldest)


@dataclass(frozen=True)
class DailyPost:
    id: int
    place_id: int
    day: date
    channel_id: int
    message_id: int | None = None
    revision: int = 0


@dataclass(frozen=True)
class PostSnapshot:
    card: DailyPost
    ranking: Ranking
    locale: str

    @property
    def ref(self) -> GameRef:
        card = self.card
        where = card.channel_id, card.message_id
        return GameRef(Kind.DAILY_CARD, card.id, card.place_id, card.revision, *where, self.locale)


class RecapDenial(Enum):
    NO_RECAP = translatable("The recap is off here now. An admin can set it in `/settings`.")
    REMINDERS_FULL = translatable(
        "The recap can't mention any more members. Try again in a few days, or set its channel "
        "to notify you of all messages."
    )
