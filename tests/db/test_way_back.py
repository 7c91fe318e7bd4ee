"""The hosting page's steps for going back, with the real release before this one."""

import sys
from pathlib import Path

from bot.cli import main
from tests.support.databases import migrated
from tests.support.games import stored
from tests.support.process import BotProcess
from tests.support.releases import unpack_previous_release
from tests.support.standin import StandIn


async def test_the_release_before_plays_on_from_a_copy_that_was_not_migrated(
    address, request, tmp_path, monkeypatch
):
    unpack_previous_release(tmp_path / "old")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", address)
    async with StandIn() as standin:

        def old_release(address):
            command = sys.executable, "-m", "bot"
            return BotProcess(standin, tmp_path / "old", command, DATABASE_URL=address)

        async with old_release(address) as old:
            await old.ready()
            board = await standin.command(1, "solitaire")
            await standin.press(1, board.message, board.buttons["01"])
            if not address.startswith("sqlite"):
                assert main(["backup", "backups"]) == 0
                before = stored(migrated(address))  # The old process outlives the migration.
                await standin.press(1, board.message, board.buttons["03"])
                for name in "solitaire", "daily", "duel", "party":
                    await standin.command(1, name)
                assert stored(address) == before
        if address.startswith("sqlite"):
            migrated(address)
            (saved,) = tmp_path.glob("test-before-*.db")
            restored = str(tmp_path / "restored.db")
        else:
            (saved,) = Path("backups").iterdir()
            restored = request.getfixturevalue("postgres").new_database()
        async with old_release(address) as old:
            assert await old.ended() == 1 and "newer release" in old.log
        assert main(["copy-db", "--no-migrate", str(saved), restored]) == 0
        async with old_release(restored) as old:
            await old.ready()
            await standin.press(1, board.message, board.buttons["02"])
            assert "WARNING" not in old.log, old.log
    assert [game["moves"] for game in stored(migrated(restored))["solitaires"]] == ["1 2"]
