import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.config.features import SWITCHES, with_dependents

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("names", [*([name] for name in SWITCHES), list(SWITCHES)], ids="+".join)
def test_the_bot_works_without_a_features_folder_and_cog(names, tmp_path):
    for folder in "bot", "cogs":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    gone = with_dependents(names)
    for cog in (SWITCHES[name].cog for name in gone):
        shutil.rmtree(tmp_path / "bot/features" / cog)
        shutil.rmtree(tmp_path / "cogs" / cog, ignore_errors=True)
        (tmp_path / f"cogs/{cog}.py").unlink(missing_ok=True)
    ran = subprocess.run(
        [sys.executable, "-m", "tests.support.two_games", tmp_path / "bot.db"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert (ran.stderr, ran.stdout.split()) == ("", list(gone))
    assert len(list(tmp_path.glob("bot-backups/*"))) == 1
