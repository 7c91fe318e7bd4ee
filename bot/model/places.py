"""A server, group DM or DM, and its settings."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from bot.model.calendar import Calendar
from bot.model.duels import RuleSet
from bot.model.people import Member


class RecapProblem(StrEnum):
    CHANNEL_GONE = "gone"
    NOT_ALLOWED = "not allowed"


@dataclass(frozen=True)
class Place:
    id: int
    calendar: Calendar = field(default_factory=Calendar)
    server_locale: str | None = None
    language: str | None = None  # An admin's choice, which overrides the server's locale.
    is_private: bool = False  # Whether solitaire, stats and rankings are private unless asked.
    duel_rules: RuleSet = RuleSet.CLASSIC
    recap_channel_id: int | None = None
    recap_day: date | None = None  # The last day whose recap was claimed or passed over.
    recap_retry_at: int | None = None  # Set until that day's recap is known to be posted.
    recap_problem: RecapProblem | None = None

    @property
    def locale(self) -> str | None:
        """The locale of shared messages. Outside servers there is none."""
        return self.language or self.server_locale


@dataclass(frozen=True)
class SettingsSnapshot:
    place: Place
    unranked: list[Member]
    now: int
