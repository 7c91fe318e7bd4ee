"""A server, group DM or DM, and the settings that every feature shares."""

from dataclasses import dataclass, field

from bot.core.calendar import Calendar
from bot.core.visit import Visit


@dataclass(frozen=True)
class Place:
    id: int
    calendar: Calendar = field(default_factory=Calendar)
    server_locale: str | None = None
    language: str | None = None  # An admin's choice, which overrides the server's locale.
    is_private: bool = False  # Whether solo games and records are private unless asked.

    @property
    def locale(self) -> str | None:
        """The locale of shared messages. Outside servers there is none."""
        return self.language or self.server_locale

    def answers_privately(self, visit: Visit, asked: bool | None) -> bool:
        """Whether a solo game or a record is shown only to this member. `asked` is their wish."""
        return visit.is_muted or (self.is_private if asked is None else asked)
