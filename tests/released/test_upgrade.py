"""From release 1.0 to today's schema, with a real 1.0 process still running."""

import io
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from bot.service import Service, parties
from bot.storage.database import Database
from tests.support import payloads
from tests.support.databases import migrated, released
from tests.support.games import DECK, at, stored, visit
from tests.support.process import BotProcess, eventually
from tests.support.standin import StandIn

RELEASE_1_0 = "99817a4"


def run(address, *statements):
    with closing(Database(address)) as database, database.transaction() as tx:
        results = [tx.execute(sa.text(statement)) for statement in statements]
        return [result.mappings().all() for result in results if result.returns_rows]


def test_the_migration_keeps_every_value(address):
    tables = "solitaires", "duels", "records", "guilds", "deals", "spent_tries"
    queries = [f"SELECT * FROM {table} ORDER BY 1, 2" for table in tables]
    before = run(released("1.0", address), *queries)
    for old_rows, new_rows in zip(before, run(migrated(address), *queries), strict=True):
        assert old_rows
        for old, new in zip(old_rows, new_rows, strict=True):
            assert dict(old).items() <= dict(new).items()


def test_the_migration_keeps_text_mode_and_rescues_servers_that_have_only_the_commands(address):
    game_id = (at("2026-03-02") - 1_420_070_400) * 1000 << 22
    games = [(game_id, 5, 21, "true"), (game_id + 1, 6, 22, "true"), (game_id + 2, 7, 22, "false")]
    run(
        released("1.0", address),
        "INSERT INTO solitaires (id, guild_id, user_id, as_text, deck, moves, status, hinted)"
        " VALUES "
        + ", ".join(f"({i}, {g}, {u}, {t}, '{DECK}', '', 'quit', false)" for i, g, u, t in games),
        f"INSERT INTO guilds (id, left_at) VALUES (5, {at('2026-03-01')}), (6, {at('2026-03-03')})",
    )
    after = stored(migrated(address))
    assert [player["user_id"] for player in after["players"] if player["as_text"]] == [21]
    places = {place["id"]: (place["has_bot"], bool(place["left_at"])) for place in after["guilds"]}
    assert [places[number] for number in (5, 6, 7)] == [
        (False, False),
        (True, True),
        (False, False),
    ]


async def test_a_1_0_process_plays_on_through_the_migration_and_hands_over(address, tmp_path):
    archive = subprocess.check_output(
        ["git", "archive", RELEASE_1_0, "bot", "cogs"], cwd=Path(__file__).parents[2]
    )
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(tmp_path / "old", filter="data")
    old_release = {"command": (sys.executable, "-m", "bot"), "DATABASE_URL": address}
    async with StandIn() as standin:
        async with BotProcess(standin, tmp_path / "old", **old_release) as old:
            await old.logs("Synced 9 commands")
            await old.ready()
            with closing(Service(address)) as service:
                await service.migrate()
                host = visit(1, at("2080-01-01"), payloads.GUILD_ID)
                party = (await service.run(parties.call, host, 1, 5)).contest
                await service.run(parties.deal_next, host, party.id, 0)
            board = await standin.command(1, "solitaire")
            await standin.press(1, board.message, board.buttons["01"])
            table = await standin.command(1, "duel")
            await standin.press(2, table.message, table.buttons["Accept"])
            assert "WARNING" not in old.log and "ERROR" not in old.log, old.log
        games = {game["mode"]: game["moves"] for game in stored(address)["solitaires"]}
        assert games == {"party": "", None: "1"}
        async with BotProcess(standin, tmp_path, DATABASE_URL=address) as new:
            await new.ready()
            await eventually(lambda: "duel" in [c["kind"] for c in stored(address)["clocks"]])
            await standin.press(1, board.message, board.buttons["02"])
            await standin.press(1, table.message, table.buttons["Stand"])
            assert "02" not in board.buttons and "<@2> to play" in table.text
