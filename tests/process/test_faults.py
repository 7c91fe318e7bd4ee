import asyncio
import random
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.engine import Deck
from bot.storage.database import Database
from tests.support import payloads
from tests.support.games import stored
from tests.support.process import eventually
from tests.support.standin import DEFERRED_UPDATE, NEW_MESSAGE


def panels(standin):
    return [message for message in standin.messages.values() if "Your hand" in str(message)]


def slow_down(address, seconds):
    with closing(Database(address)) as database, database.transaction() as tx:
        tx.exec_driver_sql(
            "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS "
            f"'BEGIN PERFORM pg_sleep({seconds}); RETURN NEW; END';"
            "CREATE TRIGGER slow BEFORE UPDATE ON solitaires FOR EACH ROW EXECUTE FUNCTION slow()"
        )


def label(slot):
    return f"{slot:02}"


async def test_kill_9_loses_no_shown_move_and_doubles_none(launch, standin, address):
    rng, boards = random.Random(4), {}
    shown = dict.fromkeys(range(100, 125), 0)

    async def play(user):
        while shown[user] < 16:
            board = boards[user]
            await standin.press(user, board.message, board.buttons[label(shown[user] + 1)])
            shown[user] += 1

    for is_last in False, False, False, True:
        bot = await (await launch(DATABASE_URL=address)).logs("Synced")
        await bot.ready()
        saved = {game["user_id"]: game["moves"].split() for game in stored(address)["solitaires"]}
        for user, moves in saved.items():
            assert len(moves) - shown[user] in (0, 1)  # One may be saved and not yet shown.
            assert moves == [str(slot) for slot in range(1, len(moves) + 1)]
        for user in shown.keys() - boards.keys():
            boards[user] = await standin.command(user, "daily")
        players = asyncio.gather(*map(play, shown), return_exceptions=True)
        if is_last:
            assert await players == [None] * len(shown)
            break
        goal = sum(shown.values()) + rng.randrange(20, 90)
        await eventually(lambda goal=goal: sum(shown.values()) >= goal)
        bot.process.kill()
        await bot.ended()
        await asyncio.sleep(0.1)  # For the stand-in to read what was already sent.
        players.cancel()
        await asyncio.wait([players])
        players.exception()
    assert [record["daily_games"] for record in stored(address)["records"]] == [1] * len(shown)


async def test_two_processes_hear_every_press_and_act_as_one(launch, standin, address):
    bots = [await launch(DATABASE_URL=address) for _ in range(2)]
    for bot in bots:
        await bot.ready()
    assert sum(bot.log.count("Migrated") for bot in bots) == 1
    board = await standin.command(1, "daily")
    cards = Deck.parse(stored(address)["solitaires"][0]["deck"]).cards
    for slot in range(1, 17):
        assert f"({cards[slot - 1]})" in board.text
        await standin.press(1, board.message, board.buttons[label(slot)])
    card = await standin.press(1, board.message, board.buttons["Share"])
    table = await standin.command(1, "duel")
    await standin.press(2, table.message, table.buttons["Accept"])
    await eventually(lambda: len(panels(standin)) >= 2)
    for user in 1, 2:
        await standin.press(user, table.message, table.buttons["Stand"])
    for bot in bots:
        bot.process.terminate()
        assert await bot.ended() == 0 and "WARNING" not in bot.log.split("Ready in")[1]
    data = stored(address)
    assert f"{data['solitaires'][0]['score']} point" in board.text and "draw" in table.text
    assert [(r["daily_games"], r["draws"]) for r in data["records"]] == [(1, 1), (0, 1)]
    public = [message for message in standin.messages.values() if not message["flags"] & 64]
    assert public == [card.message, table.message]
    assert len(panels(standin)) == 2


async def test_presses_at_the_same_instant_make_one_move(launch, standin, address):
    await (await launch(DATABASE_URL=address)).ready()
    board = await standin.command(1, "solitaire")
    ids = [board.buttons[name] for name in ("01", "01", "02", "17")]
    await asyncio.gather(*(standin.press(1, board.message, custom_id) for custom_id in ids))
    assert stored(address)["solitaires"][0]["moves"] == "1"
    assert "01" not in board.buttons and {"02", "17"} <= board.buttons.keys()


async def test_postgres_restarting_or_down_needs_no_restart_of_the_bot(launch, standin, postgres):
    await (await launch(DATABASE_URL=postgres.new_database())).ready()
    board = await standin.command(1, "solitaire")
    await asyncio.to_thread(lambda: (postgres.stop(), postgres.start()))
    await standin.press(1, board.message, board.buttons["01"])
    assert "01" not in board.buttons
    await asyncio.to_thread(postgres.stop)
    try:
        refused = await standin.press(1, board.message, board.buttons["02"])
    finally:
        await asyncio.to_thread(postgres.start)
    assert "try again" in refused.text and refused.message["flags"] & 64
    await standin.press(1, board.message, board.buttons["02"])
    assert "02" not in board.buttons


async def test_a_locked_database_gets_everyone_a_private_try_again(launch, standin, address):
    await (await launch(DATABASE_URL=address)).ready()
    boards = {user: await standin.command(user, "solitaire") for user in range(100, 120)}

    def press_all():
        return asyncio.gather(
            *(standin.press(u, b.message, b.buttons["01"]) for u, b in boards.items())
        )

    with closing(Database(address)) as database, database.transaction() as tx:
        tx.execute(sa.text("UPDATE solitaires SET hinted = hinted"))
        answers = await press_all()
    assert all("try again" in answer.text and answer.message["flags"] & 64 for answer in answers)
    assert {game["moves"] for game in stored(address)["solitaires"]} == {""}
    await press_all()
    assert {game["moves"] for game in stored(address)["solitaires"]} == {"1"}


async def test_a_full_disk_saves_nothing_and_recovers(launch, standin, tmp_path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit another process's files")
    bot = await (await launch()).ready()
    board = await standin.command(1, "solitaire")
    size = (tmp_path / "blackjack.db-wal").stat().st_size
    before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (size + 100, -1))
    assert "try again" in (await standin.press(1, board.message, board.buttons["01"])).text
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)
    await standin.press(1, board.message, board.buttons["02"])
    with closing(sqlite3.connect(tmp_path / "blackjack.db")) as database:
        assert database.execute("SELECT moves FROM solitaires").fetchall() == [("2",)]


async def test_the_board_catches_up_whatever_discord_does(launch, standin):
    await (await launch()).ready()
    board = await standin.command(1, "solitaire")
    faults = [
        {"status": 502},
        {"status": 429},
        {"status": 429, "html": True},
        {"status": 429, "html": True, "times": 3},
        {"status": 400, "code": 400001},
        {"status": 413, "code": 40005},
    ]
    for slot, fault in enumerate(faults, 1):
        standin.fail("callback", **fault)
        await standin.press(1, board.message, board.buttons[label(slot)], wait=False)
        await eventually(lambda slot=slot: label(slot) not in board.buttons)
        assert board.text.startswith("```") == ("code" in fault)
    await standin.gateway.drop()
    await standin.press(1, board.message, board.buttons["16"])
    assert "16" not in board.buttons and len(standin.gateway.sessions) == 1


async def test_a_slow_press_is_deferred_and_a_late_one_edits_the_channel(launch, standin, postgres):
    address = postgres.new_database()
    await (await launch(DATABASE_URL=address)).ready()
    board = await standin.command(1, "solitaire")
    slow_down(address, 3.1)
    press = await standin.press(1, board.message, board.buttons["01"])
    assert press.kind == DEFERRED_UPDATE and "01" not in board.buttons
    standin.fail("callback", 502, times=2)  # Even the deferral comes too late.
    standin.deadline = 3
    press = await standin.press(1, board.message, board.buttons["02"], wait=False)
    await eventually(lambda: "02" not in board.buttons)
    assert press.kind is None


async def test_a_hung_database_gets_an_answer_and_does_not_block_a_stop(launch, standin, postgres):
    address = postgres.new_database()
    bot = await (await launch(DATABASE_URL=address)).ready()
    board = await standin.command(1, "solitaire")
    slow_down(address, 3600)
    assert "try again" in (await standin.press(1, board.message, board.buttons["01"])).text
    bot.process.terminate()
    assert await bot.ended() == 0


async def test_a_flood_is_limited_but_two_games_in_a_burst_pass(launch, standin):
    await (await launch()).ready()
    for _ in range(2):
        board = await standin.command(1, "solitaire")
        game = board.buttons["01"].split(":")[1]
        ids = (
            f"sol.place:{game}:{n}:{slot}" for n, slot in enumerate([17, 18, 19, 20, *range(1, 17)])
        )
        await asyncio.gather(*(standin.press(1, board.message, custom_id) for custom_id in ids))
        assert "Play again" in board.buttons
    flood = await asyncio.gather(*(standin.command(1, "help") for _ in range(100)))
    limited = [answer for answer in flood if "Easy there" in answer.text]
    assert limited and all(answer.kind == NEW_MESSAGE for answer in limited)
    assert "01" in (await standin.command(2, "solitaire")).buttons


async def test_shards_split_the_servers_and_do_timed_work_once(launch, standin, postgres):
    address, servers = postgres.new_database(), [payloads.GUILD_ID, payloads.GUILD_ID + (1 << 22)]
    standin.gateway.guild_ids = servers
    bots = [await launch(DATABASE_URL=address, SHARD_COUNT="2", SHARD_IDS=n) for n in "01"]
    for bot in bots:
        await bot.logs("Ready in 1 server")
    assert ["Synced" in bot.log for bot in bots] == [True, False]
    tables = [await standin.command(1, "duel", server) for server in servers]
    await eventually(lambda: all(duel["message_id"] for duel in stored(address)["duels"]))
    requests = standin.requests
    with closing(Database(address)) as database, database.transaction() as tx:
        tx.exec_driver_sql("UPDATE duels SET deadline = 0")
    await eventually(lambda: all("lapsed" in table.text for table in tables))
    assert standin.requests == requests + 2
    assert [guild["left_at"] for guild in stored(address)["guilds"]] == [None, None]
