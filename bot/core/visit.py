"""Who is asking, where and when."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.core.denials import Denial, Denied

# Every member's DM with the bot is this one place, and only solo games are played there.
BOT_DM = 0


@dataclass(frozen=True, slots=True)
class SealedToken:
    """An interaction's token as it is stored, with the message that it reaches."""

    interaction_id: int
    user_id: int
    message_id: int
    is_private: bool
    expires_at: int
    sealed: str = field(repr=False)
    page: int = 0  # Of its game, when it was stored.


@dataclass(frozen=True, slots=True)
class Visit:
    """The facts of one command or press. A place is a server, a group DM or a DM."""

    request_id: int
    user_id: int
    place_id: int
    now: int
    name: str = ""
    username: str | None = None
    locale: str = "en"
    channel_id: int = 0
    is_server: bool = True
    server_locale: str | None = None
    has_bot: bool = True  # Only then can the channel be reached without an interaction.
    muted_by: Denial | None = None  # Why this member gets only private answers here, if so.
    is_manager: bool = False
    public_message_id: int | None = None  # The public message whose button was pressed.
    seal_token: Callable[[], SealedToken] | None = None  # For a press, if its game needs it.

    @property
    def is_muted(self) -> bool:
        return self.muted_by is not None


def check_company(visit: Visit) -> None:
    """Deny a public message where nobody else could see it, or where the member may not post."""
    if visit.place_id == BOT_DM:
        raise Denied(Denial.NEEDS_COMPANY)
    if visit.muted_by:
        raise Denied(visit.muted_by)
