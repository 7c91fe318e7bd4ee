"""The reasons for which a request is turned down. The interface words them."""

from enum import Enum, auto


class Why(Enum):
    NO_SUCH_GAME = auto()
    NOT_YOUR_GAME = auto()
    NOT_FINISHED = auto()
    NO_DAILY_HINTS = auto()
    TRY_SPENT = auto()
    ALREADY_SHARED = auto()
    NOT_YOUR_DUEL = auto()
    NOT_YOUR_CHALLENGE = auto()
    NOT_YOUR_TURN = auto()
    OWN_CHALLENGE = auto()
    CHALLENGED_SELF = auto()
    YOU_ARE_BUSY = auto()
    THEY_ARE_BUSY = auto()
    COACH_BUSY = auto()


class Denied(Exception):
    """Nothing was changed."""

    def __init__(self, why: Why) -> None:
        super().__init__(why.name)
        self.why = why
