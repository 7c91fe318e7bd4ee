"""The day's post: today's scores, and in a daily channel a recap of yesterday."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.core.calendar import DAY, month_after
from bot.core.games import GameRef
from bot.core.members import Member
from bot.features.daily.model import DAILY_POST, DailyPlace
from bot.features.records.model import Entry, Ranking

MOST_PINGS = 100  # Discord's limit for one message.
MOST_REMINDED = MOST_PINGS - 10  # Which leaves room for a month's champions.
_OLDEST = 3 * DAY  # After a longer outage, a day's podium is no longer news.
_QUIET = 7 * DAY


class BestForm(NamedTuple):
    member: Member
    lead: int  # Over their usual score.


@dataclass(frozen=True)
class Recap:
    """What a day's post says of the day before."""

    day: date
    podium: Ranking
    best_form: Sequence[BestForm] = ()
    season: Sequence[Entry] = ()  # The podium of the month that this day ended, if it ended one.
    upcoming: Sequence[str] = ()  # A line for each thing that other features have coming.

    @property
    def members(self) -> list[Member]:
        entries = (*self.podium.entries, *self.season)
        return [*(entry.member for entry in entries), *(form.member for form in self.best_form)]

    @property
    def champions(self) -> list[Entry]:
        return [entry for entry in self.season if entry.rank == 1]


def due_at(place: DailyPlace) -> int | None:
    """When the place's next post is to be made. On the day that its channel is chosen, at once."""
    if place.recap_channel_id is None or place.recap_day is None:
        return None
    day = place.recap_day + 2 * DAY
    is_first = place.posts_since is not None and day <= place.posts_since
    return place.calendar.post_time(day, 0 if is_first else place.post_hour)


def is_resting(place: DailyPlace, last_played: date | None, day: date) -> bool:
    """Whether nobody has played in the week before that day, so that it gets no post."""
    return day - max(last_played or date.min, place.posts_since or date.min) > _QUIET


def day_owed(place: DailyPlace, now: int) -> date | None:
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
    has_recap: bool = False


@dataclass(frozen=True)
class PostSnapshot:
    card: DailyPost
    ranking: Ranking
    locale: str
    recap: Recap | None = None
    reminded: Sequence[int] = ()  # Empty once it has been posted.

    @property
    def ref(self) -> GameRef:
        card = self.card
        where = card.channel_id, card.message_id
        return GameRef(DAILY_POST, card.id, card.place_id, card.revision, *where, self.locale)
