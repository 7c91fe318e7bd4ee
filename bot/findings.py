"""The result of a check, which the doctor prints and a starting bot logs."""

import os
from dataclasses import dataclass
from enum import Enum
from pathlib import Path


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


def shut_out_of(path: Path, action: str) -> str:
    """Name the user, the fix, and `path` or the folder above it that is in the way."""
    for folder in reversed(path.absolute().parents):
        if folder.is_dir() and not os.access(folder, os.X_OK):
            path, action = folder, "open"
            break
    if os.name != "posix":
        return f"This user may not {action} {path}. Check its permissions."
    uid = os.getuid()
    fix = f"Give uid {uid} access to it with chown or chmod, or use another place."
    if "RAILWAY_ENVIRONMENT_ID" in os.environ:
        fix = "Railway's volumes belong to root, so set RAILWAY_RUN_UID=0."
    return f"This user (uid {uid}) may not {action} {path.absolute()}. {fix}"
