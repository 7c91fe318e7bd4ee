"""Work that the bot owes.

The transaction that makes the work necessary stores a row, which stays until the work is done.
"""

from dataclasses import dataclass

from bot.core.problems import Problem

HOUR = 3600


@dataclass(frozen=True)
class Debt:
    """One row of owed work: when it is due, its kind's job brings a game or place up to date."""

    kind: str
    subject: int  # The id of its game or its place. For a chore, which has neither, a shard's.
    place_id: int
    due_at: int | None  # None once it has been given up.
    is_urgent: bool = False  # Players are waiting for it.
    serial: int = 0  # Rises with each new cause, so that finishing cannot erase a later one.
    checked_at: int | None = None  # When a game's clock was last known to be running fairly.
    failing_since: int | None = None
    problem: Problem | None = None  # Why it last failed, if an admin could mend that.
    channel_id: int | None = None  # The channel in which it last failed.

    @property
    def key(self) -> tuple[str, int]:
        return self.kind, self.subject


@dataclass(frozen=True)
class Later:
    """What a job returns if its subject needs another look."""

    due_at: int
    is_urgent: bool = False
    checked_at: int | None = None

    @staticmethod
    def on_the_hour(now: int) -> "Later":
        """All hourly work falls due together, so that it wakes a sleeping database once."""
        return Later(now - now % HOUR + HOUR)


@dataclass
class NotDone(Exception):
    """What a job raises if Discord has not confirmed its work."""

    problem: Problem | None = None  # None for a fault that passes by itself.
    channel_id: int | None = None
    deadline: int | None = None  # It must be looked at by then, however long it has failed.
    is_final: bool = False  # It is no longer worth trying.


@dataclass(frozen=True)
class Shards:
    """Some of the bot's shards."""

    count: int
    ids: frozenset[int]


@dataclass(frozen=True)
class Proof:
    """What the checks of a game's clock have found, at one revision of the game.

    Nobody may lose on time during an outage, so a turn times out only if `until` is past its end.
    """

    revision: int
    until: int = 0  # Up to then, its players had their turn shown and would have been heard.
    lost: int = 0  # Seconds for which that was not so, which they get back.
    unreached: frozenset[int] = frozenset()  # Those whose private message could not be shown.
    is_hopeless: bool = False  # No message has shown the turn for so long that the game must end.
