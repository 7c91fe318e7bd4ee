"""What to tell an owner when the bot's user is shut out of a file."""

import os
from pathlib import Path


def refusal(path: Path, action: str) -> str:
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
