"""The reasons for which a request is turned down. The screens word them."""

from enum import Enum, auto


class Why(Enum):
    NO_SUCH_GAME = auto()
    NOT_YOUR_GAME = auto()
    NOT_FINISHED = auto()
    NO_HINTS = auto()
    TRY_SPENT = auto()
    COACH_BUSY = auto()

    NOT_YOUR_DUEL = auto()
    NOT_YOUR_INVITATION = auto()
    NOT_YOUR_TURN = auto()
    OWN_INVITATION = auto()
    INVITED_SELF = auto()
    INVITED_BOT = auto()
    ONLY_THE_DEALER = auto()
    YOU_ARE_BUSY = auto()
    THEY_ARE_BUSY = auto()

    NOT_THE_HOST = auto()
    DEAL_IS_COMING = auto()
    NOT_IN_PARTY = auto()
    PARTY_FULL = auto()
    CHALLENGE_CLOSED = auto()
    CANNOT_CHALLENGE = auto()
    FACE_OFF_IS_PUBLIC = auto()
    FACED_SELF = auto()
    FACED_BOT = auto()
    NOT_YOUR_FACE_OFF = auto()

    NEEDS_COMPANY = auto()
    MUTED = auto()
    NOT_POSTED = auto()
    BOTS_HAVE_NO_RECORDS = auto()
    STATS_ARE_PRIVATE = auto()
    NOT_A_MANAGER = auto()
    UNKNOWN_ZONE = auto()
    RECAP_ON_AND_OFF = auto()
    RECAP_NEEDS_BOT = auto()
    CANNOT_POST_RECAP = auto()
    NO_RECAP = auto()
    REMINDERS_FULL = auto()
    UNKNOWN_TIME = auto()
    NIGHT_NEEDS_DAY_AND_TIME = auto()
    NIGHT_ON_AND_OFF = auto()
    EVERYONE_IS_NOT_PINGED = auto()
    ROLE_ON_AND_OFF = auto()
    ROLE_CANNOT_BE_GIVEN = auto()
    YOU_CANNOT_GIVE_ROLE = auto()
    CANNOT_CHECK = auto()


class Denied(Exception):
    """Nothing was changed."""

    def __init__(self, why: Why) -> None:
        super().__init__(why.name)
        self.why = why
