"""Button ids: a name, then numbers, joined by colons. Live messages hold them, so they last."""

import re
from enum import StrEnum

_ID = re.compile(r"([a-z.]+)((?::[0-9]{1,19})*)")
_LARGEST = 2**63 - 1


class Press(StrEnum):
    """What a button does. The comment names the numbers that its id carries."""

    PLACE = "sol.place"  # game, version, slot
    HINT = "sol.hint"  # game, version
    ASK_QUIT = "sol.ask"  # game, version
    QUIT = "sol.quit"  # game, version
    SHOW = "sol.show"  # game
    AGAIN = "sol.again"  # game
    REVIEW = "sol.review"  # game
    RULES = "sol.rules"
    DAILY = "daily.play"
    SHARE = "daily.share"  # game
    ACCEPT = "duel.accept"  # duel
    DECLINE = "duel.decline"  # duel
    WITHDRAW = "duel.withdraw"  # duel
    HIT = "duel.hit"  # duel, version
    STAND = "duel.stand"  # duel, version
    HAND = "duel.hand"  # duel
    REMATCH = "duel.rematch"  # duel
    TABLE = "rank.table"  # member, period
    PAGE = "rank.page"  # member, period, page
    FORGET = "forget.yes"  # member
    KEEP = "forget.no"

    def id(self, *numbers: int) -> str:
        return ":".join((self, *map(str, numbers)))


class UnknownButton(Exception):
    """An id that this release did not write."""


def parse(custom_id: str) -> tuple[Press, tuple[int, ...]]:
    try:
        if match := _ID.fullmatch(custom_id):
            numbers = tuple(map(int, match[2].split(":")[1:]))
            if max(numbers, default=0) <= _LARGEST:
                return Press(match[1]), numbers
    except ValueError:
        pass
    raise UnknownButton
