"""The previous release's source, from this repository's history."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

import pytest

_RELEASE_1_2 = "f1dd8f2"


def unpack_previous_release(folder):
    """A download or a shallow clone lacks the commit, so outside CI the test is then skipped."""
    command = ["git", "archive", _RELEASE_1_2, "bot", "cogs"]
    try:
        archive = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    except (OSError, subprocess.CalledProcessError):
        (pytest.fail if os.getenv("CI") else pytest.skip)("This copy lacks release 1.2's commit")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder
