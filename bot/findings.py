"""The result of a check, which the doctor prints and a starting bot logs."""

from dataclasses import dataclass
from enum import Enum


class Verdict(Enum):
    OK = "ok"
    WARNING = "warn"  # The bot would work, but not as well as it should.
    FAILURE = "FAIL"


@dataclass(frozen=True)
class Finding:
    """One line: what was checked, what was found and, if it is not right, the fix."""

    verdict: Verdict
    subject: str
    text: str


@dataclass(frozen=True)
class Host:
    """A host that wipes its disk at each deploy."""

    name: str
    mounts_are_volumes: bool = True  # False where its own mounts cannot be told from a volume.
