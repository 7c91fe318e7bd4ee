"""A server's settings as an admin sees and changes them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.core.games import Kind
from bot.core.members import Member
from bot.core.owed import Debt
from bot.core.places import Place, RuleSet
from bot.core.problems import Problem
from bot.features.contests.night.model import LobbyChange, Night
from bot.language import translatable


@dataclass(frozen=True)
class SettingsSnapshot:
    place: Place
    night: Night | None
    champion_role_id: int | None
    unranked: list[Member]
    now: int
    next_night: int | None = None
    failing: Sequence[Debt] = ()  # What Discord has refused, the latest first.
    lobby_change: LobbyChange | None = None  # What this very request did to an open lobby.
    is_post_resting: bool = False
    lost_cup_in: int | None = None  # The channel of a cup that was called off as out of reach.

    @property
    def is_post_refused(self) -> bool:
        return any(self.is_daily_post(debt) for debt in self.failing)

    def is_daily_post(self, debt: Debt) -> bool:
        """Whether it is a post for the daily channel that is still being tried."""
        is_post = debt.kind is Kind.DAILY_CARD and debt.due_at is not None
        return is_post and debt.channel_id == self.place.recap_channel_id


SERVER_LANGUAGE = "server"  # The choice of language that follows the server's own.


@dataclass(frozen=True)
class Changes:
    """None leaves a setting as it is."""

    zone: str | None = None
    recap_channel_id: int | None = None
    recap_off: bool = False
    post_hour: int | None = None
    private: bool | None = None
    duel_rules: RuleSet | None = None
    language: str | None = None
    first_to: int | None = None
    daily_card: bool | None = None
    champion_role_id: int | None = None
    champion_role_off: bool = False

    @property
    def settings(self) -> list["Setting"]:
        """The parts of the panel that it changes."""
        options = self.private, self.duel_rules, self.language, self.first_to, self.daily_card
        is_changed = {
            Setting.ZONE: self.zone,
            Setting.DAILY: self.recap_channel_id or self.recap_off or self.post_hour is not None,
            Setting.ROLE: self.champion_role_id or self.champion_role_off,
            Setting.OPTIONS: any(option is not None for option in options),
        }
        return [setting for setting, changed in is_changed.items() if changed]


@dataclass(frozen=True)
class Trouble:
    """What is wrong now with each of the things that a server has set."""

    recap: Problem | None = None
    night: Problem | None = None
    champion_role: Problem | None = None
    invite_link: str = ""
    roles_link: str = ""  # The same, but it asks for Manage Roles too.
    deleted: Collection[int] = ()  # Ids of the chosen roles and channels that are gone.

    def unless_deleted(self, chosen_id: int | None) -> int | None:
        """What a picker may show as its present choice."""
        return None if chosen_id in self.deleted else chosen_id


@dataclass(frozen=True)
class UncheckedRole:
    """A champion role that waits for the admin's word, since it may have powers out of sight."""

    id: int
    hidden_channels: int


class Setting(Enum):
    """A part of the set-up panel."""

    ZONE = auto()
    DAILY = auto()
    NIGHT = auto()
    ROLE = auto()
    OPTIONS = auto()


@dataclass(frozen=True)
class Panel:
    """All that the set-up panel shows."""

    found: SettingsSnapshot
    trouble: Trouble
    saved: Collection[Setting] = ()
    refused: Mapping[Setting, Enum] = field(
        default_factory=dict
    )  # A `Problem`, or a denial's reason.
    zones: Sequence[str] = ()  # Those that match a typed city.
    unchecked_role: UncheckedRole | None = None


class AdminDenial(Enum):
    NOT_A_MANAGER = translatable("That needs the **Manage Server** permission. Ask an admin.")
    UNKNOWN_ZONE = translatable(
        "I can't tell which time zone that is, so nothing changed. "
        "Type a big city and pick from the list."
    )
    RECAP_ON_AND_OFF = translatable(
        "Nothing changed. Choose either `recap_channel` or `recap_off`."
    )
    UNKNOWN_TIME = translatable(
        "I can't read that time, so nothing changed. Type it like `20:00` or `8pm`, with no "
        "time zone: I use the one in `/settings`."
    )
    NIGHT_ON_AND_OFF = translatable("Use `off` alone, or leave it out to set a game night.")
    EVERYONE_IS_NOT_PINGED = translatable(
        "I don't ping everyone, so nothing changed. Pick a role that members can choose to have."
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


@dataclass(frozen=True)
class Waiting:
    """What there is for a member to go on with in a place."""

    has_company: bool
    has_daily: bool
    has_game: bool
    face_offs: Sequence[tuple[int, Member]]  # Each one's id, and the friend.
