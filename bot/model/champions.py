"""The role that a server passes from one month's champions to the next."""

from dataclasses import dataclass
from datetime import date

from bot.model.calendar import DAY, Calendar, month_after
from bot.model.problems import Problem


@dataclass(frozen=True)
class ChampionRole:
    place_id: int
    role_id: int | None  # None while a role that was switched off is being taken back.
    month: date | None = None  # Whose champions hold it. None when that needs another look.
    retry_at: int | None = None  # Set until a handover is known to be complete.
    problem: Problem | None = None

    def due_at(self, calendar: Calendar) -> int:
        """When the role is next to be handed over."""
        if self.retry_at or self.month is None:
            return self.retry_at or 0
        return calendar.closes_at(month_after(month_after(self.month)) - DAY)


@dataclass(frozen=True, order=True)
class Holder:
    """A member who has been given a role, or is about to be."""

    place_id: int
    user_id: int
    role_id: int


@dataclass(frozen=True)
class Handover:
    claim: ChampionRole  # As it was saved, so that a later change can be told from it.
    to_take: list[Holder]
    to_give: list[Holder]
