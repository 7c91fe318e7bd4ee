"""Button ids: a name, then numbers, joined by colons.

Messages that were posted long ago still carry these ids, so their format must never change.
"""

import re
from dataclasses import dataclass, fields
from typing import ClassVar, Self

NAME = "[a-z.]+"
_ID = re.compile(rf"({NAME})((?::[0-9]{{1,19}})*)")
_LARGEST = 2**63 - 1


class UnknownButton(Exception):
    """An id that this release did not write."""


@dataclass(frozen=True)
class Press:
    """What a button asks for. A subclass has a `name`, and a field for each number in its id."""

    name: ClassVar[str]
    is_move: ClassVar[bool] = False  # A move is ignored during its message's first second.

    @property
    def id(self) -> str:
        return ":".join([self.name, *map(str, vars(self).values())])

    @classmethod
    def of(cls, numbers: list[int]) -> Self:
        """Each field's type is int or an IntEnum, which checks its number."""
        try:
            pairs = zip(fields(cls), numbers, strict=True)
            return cls(*(field.type(number) for field, number in pairs))  # type: ignore[operator]
        except ValueError:
            raise UnknownButton from None


def split(custom_id: str) -> tuple[str, list[int]]:
    """An id's name and numbers."""
    match = _ID.fullmatch(custom_id)
    if match is None:
        raise UnknownButton
    numbers = [int(number) for number in match[2].split(":")[1:]]
    if any(number > _LARGEST for number in numbers):
        raise UnknownButton
    return match[1], numbers
