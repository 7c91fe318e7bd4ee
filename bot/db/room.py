"""Keeping room on a SQLite file's disk, which the bot's own copies of that file would fill."""

import glob
import logging
import re
import shutil
from pathlib import Path

log = logging.getLogger(__name__)

BACKUP_NAME = re.compile(r"blackjack-\d{4}-\d\d-\d\d-\d{6}\.db")
_MARGIN = 2 << 20  # Bytes, for the journal and a few days' growth.
COPIES_ARE_KEPT = 14 * 24 * 3600


def nightly_folder(file: Path) -> Path:
    return file.with_name(f"{file.stem}-backups")


def backups_in(folder: Path) -> list[Path]:
    """The dated backups in a folder, oldest first."""
    return sorted(path for path in folder.glob("*.db") if BACKUP_NAME.fullmatch(path.name))


def has_room(file: Path, copies: int = 1) -> bool:
    """Whether that many more copies would still leave the live file room to be written."""
    return shutil.disk_usage(file.parent).free >= copies * file.stat().st_size + _MARGIN


def make_room(file: Path, copies: int) -> None:
    """Delete the oldest copies until there is room. The newest nightly backup always stays."""
    spare = [*backups_in(nightly_folder(file))[:-1], *_set_aside(file)]
    for copy in sorted(spare, key=lambda path: path.stat().st_mtime):
        if has_room(file, copies):
            return
        log.warning("The disk is short of room, so %s is deleted.", copy)
        copy.unlink(missing_ok=True)


def drop_old_copies(file: Path, now: int) -> None:
    """Delete old copies from before a migration or a restore, which outlast every /forget-me."""
    for copy in _set_aside(file):
        if now - copy.stat().st_mtime > COPIES_ARE_KEPT:
            copy.unlink(missing_ok=True)


def _set_aside(file: Path) -> list[Path]:
    endings = "[0-9][0-9][0-9][0-9].db", "restore-*.db*"
    patterns = (f"{glob.escape(file.stem)}-before-{ending}" for ending in endings)
    return [copy for pattern in patterns for copy in file.parent.glob(pattern)]
