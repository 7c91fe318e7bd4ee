"""From each release to today's schema, and with a real process of the release before running."""

import sys
from contextlib import AsyncExitStack, closing

import pytest
import sqlalchemy as sa

from bot.model.nights import Night, Weekday
from bot.service import Service, parties
from bot.storage.database import Database
from tests.support import payloads
from tests.support.databases import migrated, released
from tests.support.games import DECK, at, stored
from tests.support.process import BotProcess, eventually
from tests.support.releases import unpack_previous_release
from tests.support.standin import StandIn


def run(address, *statements):
    with closing(Database(address)) as database, database.transaction() as tx:
        results = [tx.execute(sa.text(statement)) for statement in statements]
        return [result.mappings().all() for result in results if result.returns_rows]


@pytest.mark.parametrize("release", ["1.0", "1.1", "1.2"])
def test_the_migration_keeps_every_value(release, address):
    with closing(Database(released(release, address))) as database, database.transaction() as tx:
        tables = set(sa.inspect(tx).get_table_names()) - {"alembic_version"}
    queries = [f"SELECT * FROM {table} ORDER BY 1, 2" for table in sorted(tables)]
    before = run(address, *queries)
    assert sum(map(bool, before)) >= 6
    for old_rows, new_rows in zip(before, run(migrated(address), *queries), strict=True):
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


async def test_the_release_before_plays_on_beside_this_one_and_hands_over(address, tmp_path):
    unpack_previous_release(tmp_path / "old")
    old_release = {"command": (sys.executable, "-m", "bot"), "DATABASE_URL": address}
    async with AsyncExitStack() as stack:
        standin = await stack.enter_async_context(StandIn())
        old = await stack.enter_async_context(BotProcess(standin, tmp_path / "old", **old_release))
        await (await old.logs("Synced 13 commands")).ready()
        table = await standin.command(1, "duel")
        await standin.press(2, table.message, table.buttons["Accept"])

        with closing(Service(address)) as service:
            await service.migrate()
            night = Night(payloads.GUILD_ID, 31, Weekday.MONDAY, time=0, deals=1, minutes=5)
            await service.run(parties.open_night, 9, night, at("2080-01-01"), 0)
        board = await standin.command(1, "solitaire")
        await standin.press(1, board.message, board.buttons["01"])
        party = await standin.command(3, "party")

        new = await stack.enter_async_context(BotProcess(standin, tmp_path, DATABASE_URL=address))
        await new.ready()
        await eventually(lambda: len(stored(address)["timers"]) == 3)
        await standin.press(1, table.message, table.buttons["Stand"])
        await standin.press(4, party.message, party.buttons["Join"])
        await eventually(lambda: len(stored(address)["entrants"]) == 2)
        old.process.terminate()
        assert await old.ended() == 0

        await standin.press(1, board.message, board.buttons["02"])
        await standin.press(2, table.message, f"duel.stand:{table.interaction['id']}:1")
        await standin.press(3, party.message, party.buttons["Start"])
        await eventually(lambda: "draw" in table.text and "Cards placed" in party.text)
        assert "02" not in board.buttons
    assert [contest["phase"] for contest in stored(address)["contests"]] == ["lobby", "playing"]
    assert [record["draws"] for record in stored(address)["records"]] == [1, 1]
    assert "WARNING" not in old.log + new.log and "ERROR" not in old.log + new.log, (
        old.log + new.log
    )
