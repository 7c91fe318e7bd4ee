"""A server, group DM or DM, and its settings."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from bot.core.calendar import Calendar
from bot.core.problems import Problem
from bot.core.visit import Visit
from bot.engine import Rules


class RuleSet(StrEnum):
    CLASSIC = "Classic"
    CASINO = "Casino"

    @property
    def rules(self) -> Rules:
        return Rules.CASINO if self is RuleSet.CASINO else Rules.CLASSIC


@dataclass(frozen=True)
class Place:
    id: int
    calendar: Calendar = field(default_factory=Calendar)
    server_locale: str | None = None
    language: str | None = None  # An admin's choice, which overrides the server's locale.
    is_private: bool = False  # Whether solitaire, stats and rankings are private unless asked.
    duel_rules: RuleSet = RuleSet.CLASSIC
    first_to: int = 1  # The hands that win a duel which names no length.
    wants_daily_card: bool = True
    recap_channel_id: int | None = None
    post_hour: int = 9  # Of the day's post. At 0 it comes as soon as yesterday has closed.
    recap_day: date | None = None  # The last day that was put in a post or passed over.
    recap_problem: Problem | None = None  # CHANNEL_GONE, until it has another channel.
    posts_since: date | None = None  # When the daily channel was chosen.

    @property
    def locale(self) -> str | None:
        """The locale of shared messages. Outside servers there is none."""
        return self.language or self.server_locale

    def answers_privately(self, visit: Visit, asked: bool | None) -> bool:
        """Whether a solo game or a record is shown only to this member. `asked` is their wish."""
        return visit.is_muted or (self.is_private if asked is None else asked)

    @property
    def lacks_recap(self) -> bool:
        """It never had one, or lost its channel. An admin who switched it off lacks nothing."""
        return not self.recap_channel_id and (not self.recap_day or bool(self.recap_problem))

    @property
    def has_daily_card(self) -> bool:
        return self.wants_daily_card and not self.is_private
