"""A server's settings as an admin sees and changes them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.members import Member
from bot.core.owed import Debt
from bot.core.places import Place, RuleSet
from bot.core.problems import Problem
from bot.features.contests.night.model import LobbyChange, Night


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


SERVER_LANGUAGE = "server"  # The choice of language that follows the server's own.


@dataclass(frozen=True)
class Changes:
    """None leaves a setting as it is."""

    zone: str | None = None
    recap_channel_id: int | None = None
    recap_off: bool = False
    private: bool | None = None
    duel_rules: RuleSet | None = None
    language: str | None = None
    first_to: int | None = None
    daily_card: bool | None = None
    champion_role_id: int | None = None
    champion_role_off: bool = False


@dataclass(frozen=True)
class Trouble:
    """What is wrong now with each of the things that a server has set."""

    recap: Problem | None = None
    night: Problem | None = None
    champion_role: Problem | None = None
    invite_link: str = ""
    roles_link: str = ""  # The same, but it asks for Manage Roles too.
