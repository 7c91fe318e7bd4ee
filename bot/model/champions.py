"""The role that a server passes from one month's champions to the next."""

from dataclasses import dataclass, field


@dataclass(frozen=True, order=True)
class Holder:
    """A member whom the bot has given a role, or is about to. It takes back no other."""

    place_id: int
    user_id: int
    role_id: int
    given_at: int | None = field(default=None, compare=False)  # None until Discord confirms it.


@dataclass(frozen=True)
class Handover:
    to_give: list[Holder]  # Champions whom the bot has not given it.
    to_keep: list[Holder]  # Those whom it has.
    to_take: list[Holder]
    next_at: int | None  # When the next champions are crowned, if the server has a role for them.
