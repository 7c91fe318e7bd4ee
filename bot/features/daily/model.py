"""A place's settings for the daily deal, and where a game leaves its player."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import date
from enum import Enum

from bot.core.calendar import DAY
from bot.core.members import Member
from bot.core.places import Place
from bot.core.problems import Problem
from bot.features.solitaire.model import Board
from bot.language import translatable

DAILY = "daily"  # The name of its mode.
# Its kinds of owed work.
DAILY_POST, POST_SCHEDULE, CHAMPION_ROLE, ROLL_CALL = (
    "daily card",
    "recap",
    "champion role",
    "roll call",
)
POST_NEWS = "post news"
STREAKS = (7, 30, 100, 365)  # The lengths that earn a mark.


@dataclass(frozen=True)
class DailyPlace(Place):
    """A place with its settings for the day's post."""

    wants_daily_card: bool = True
    recap_channel_id: int | None = None
    post_hour: int = 9  # At 0, the post comes as soon as yesterday has closed.
    recap_day: date | None = None  # The last day that was put in a post or passed over.
    recap_problem: Problem | None = None  # CHANNEL_GONE, until it has another channel.
    posts_since: date | None = None  # When the daily channel was chosen.

    @property
    def lacks_recap(self) -> bool:
        """It never had one, or lost its channel. An admin who switched it off lacks nothing."""
        return not self.recap_channel_id and (not self.recap_day or bool(self.recap_problem))


@dataclass(frozen=True)
class DailyStatus:
    """A server's settings for the daily, as the panel shows them."""

    place: DailyPlace
    role_id: int | None = None
    is_resting: bool = False
    post_problem: Problem | None = None
    role_problem: Problem | None = None


@dataclass(frozen=True)
class Streak:
    current: int
    best: int


def streak(played: Set[date], today: date, excused: Set[date]) -> Streak:
    """The streak as it stands on `today`, which is not missed until it is over."""
    current = best = 0
    forgiven: date | None = None
    day = min(played, default=today)
    while day <= today:
        if day in played:
            current += 1
            best = max(best, current)
        elif current and day != today and day not in excused:
            if forgiven and day - forgiven < 7 * DAY:
                current, forgiven = 0, None
            else:
                forgiven = day
        day += DAY
    return Streak(current, best)


@dataclass(frozen=True)
class MonthSoFar:
    """What a daily game has done for its player's month."""

    gain: int
    rank: int
    next_up: Member | None = None  # The nearest member with more month points.
    gap: int = 0


@dataclass(frozen=True)
class Standing:
    """Where an ended daily game leaves its player."""

    rank: int | None
    players: int
    streak: int
    next_deal: int | None  # None when a newer deal is already out.
    locale: str | None  # Of the place's shared messages.
    has_try_left: bool = False  # At a newer deal.
    offers_recap: bool = False  # To a manager, in a server that has no recap.
    month: MonthSoFar | None = None


@dataclass(frozen=True)
class DailyBoard(Board):
    """A daily game that has ended."""

    standing: Standing | None = None


class DailyDenial(Enum):
    NO_RECAP = translatable("The daily post is off here now. An admin can set it in `/settings`.")
    REMINDERS_FULL = translatable(
        "The daily post can't mention any more members. Try again in a few days, or set its "
        "channel to notify you of all messages."
    )
    RECAP_ON_AND_OFF = translatable(
        "Nothing changed. Choose either `recap_channel` or `recap_off`."
    )
    ROLE_ON_AND_OFF = translatable(
        "Nothing changed. Choose either `champion_role` or `champion_role_off`."
    )
    ROLE_CANNOT_BE_GIVEN = translatable(
        "Discord decides who has that role, so nothing changed. Make a new role for champions."
    )
    ROLE_NOT_CREATED = translatable(
        "Discord didn't confirm the new role. If it is in the list, pick it. If not, press again."
    )
    YOU_CANNOT_GIVE_ROLE = translatable(
        "You couldn't give that role by hand, so nothing changed. You need **Manage Roles**, "
        "and a role above it."
    )
