import asyncio
import random
import sqlite3
from contextlib import closing

import pytest

from bot.db.database import Database
from bot.engine import Deck
from tests.support import payloads
from tests.support.games import stored
from tests.support.process import eventually


def panels(standin):
    return [m for m in standin.messages.values() if m["owner"] and "Daily" not in m.text]


def slow_down(address, seconds):
    with closing(Database(address)) as database, database.transaction() as tx:
        tx.exec_driver_sql(
            "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS "
            f"'BEGIN PERFORM pg_sleep({seconds}); RETURN NEW; END';"
            "CREATE TRIGGER slow BEFORE UPDATE ON solitaires FOR EACH ROW EXECUTE FUNCTION slow()"
        )


def label(slot):
    return f"{slot:02}"


async def press_until_shown(standin, user, message, custom_id):
    """As a player does, whom a busy machine may ask to try again."""
    while custom_id in message.buttons.values():
        press = await standin.press(user, message, custom_id, wait=False)
        await eventually(lambda p=press: p.message or custom_id not in message.buttons.values())


async def fill(standin, user, board, *, up_to):
    labels = [label(slot) for slot in range(1, up_to + 1)]
    while free := [name for name in labels if name in board.buttons]:
        await press_until_shown(standin, user, board, board.buttons[free[0]])


async def test_kill_9_loses_no_shown_move_and_doubles_none(launch, standin, address):
    rng, boards = random.Random(4), {}
    shown = dict.fromkeys(range(100, 125), 0)

    async def play(user):
        while shown[user] < 16:
            board = boards[user]
            await fill(standin, user, board.message, up_to=shown[user] + 1)
            shown[user] += 1

    for is_last in False, False, False, True:
        bot = await (await launch(DATABASE_URL=address)).logs("Synced")
        await bot.ready()
        saved = {game["user_id"]: game["moves"].split() for game in stored(address)["solitaires"]}
        for user, moves in saved.items():
            shown[user] = sum(label(slot) not in boards[user].buttons for slot in range(1, 17))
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
        await eventually(lambda slot=slot: f"({cards[slot - 1]})" in board.text)
        await fill(standin, 1, board.message, up_to=slot)
    share = await eventually(lambda: board.buttons.get("Share"))
    await standin.press(1, board.message, share)
    table = await standin.command(1, "duel")
    await standin.press(2, table.message, table.buttons["Accept"])
    await eventually(lambda: len(panels(standin)) >= 2)
    for user in 1, 2:
        await eventually(lambda user=user: f"user{user} to play" in table.text)
        await standin.press(user, table.message, table.buttons["Stand"])
    for bot in bots:
        bot.process.terminate()
        assert await bot.ended() == 0 and "WARNING" not in bot.log.split("Ready in")[1]
    data = stored(address)
    assert f"{data['solitaires'][0]['score']} point" in board.text and "draw" in table.text
    assert [(r["daily_games"], r["draws"]) for r in data["records"]] == [(1, 1), (0, 1)]
    public = [message for message in standin.messages.values() if not message["flags"] & 64]
    others = [message.text for message in public if message is not table.message]
    assert len(others) == 2, others  # The day's card, and the share.
    assert sum("user1 scored" in other for other in others) == 1
    assert ["draw" in panel.text for panel in panels(standin)] == [True, True]


async def test_a_party_outlives_two_processes_and_their_deaths(launch, standin, address):
    def boards():
        return {m["owner"]: m for m in standin.messages.values() if "party.place" in str(m)}

    def everyone_fills(up_to):
        return asyncio.gather(*(fill(standin, *seat, up_to=up_to) for seat in seats.items()))

    players = range(1, 6)
    first, second = [await launch(DATABASE_URL=address) for _ in range(2)]
    await first.ready(), await second.ready()
    party = await standin.command(1, "party", deals=1)
    join, start = party.buttons["Join"], party.buttons["Start"]
    await asyncio.gather(*(standin.press(n, party.message, join, wait=False) for n in players))
    await eventually(lambda: "**5 players:**" in party.text)
    await standin.press(1, party.message, start, wait=False)
    await eventually(lambda: len(boards()) == len(players))
    seats = boards()
    await everyone_fills(up_to=8)
    first.process.terminate()  # As in a deploy.
    await everyone_fills(up_to=14)
    assert await first.ended() == 0
    await everyone_fills(up_to=15)
    last_slots = {user: board.buttons["16"] for user, board in seats.items()}
    for user, custom_id in last_slots.items():
        await standin.press(user, seats[user], custom_id, wait=False)
    await eventually(lambda: len(boards()) < len(players))
    second.process.kill()
    await (await launch(DATABASE_URL=address)).ready()
    for user, custom_id in last_slots.items():
        await press_until_shown(standin, user, seats[user], custom_id)
    await eventually(lambda: "It's a tie" in party.text)
    games = stored(address)["solitaires"]
    assert [game["status"] for game in games] == ["finished"] * len(players)
    assert len({(game["deck"], game["moves"], game["par"]) for game in games}) == 1
    assert [m for m in standin.messages.values() if not m["owner"]] == [party.message]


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


async def test_a_full_disk_saves_nothing_and_recovers(launch, standin, tmp_path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit another process's files")
    bot = await (await launch()).ready()
    board = await standin.command(1, "solitaire")
    await eventually(lambda: stored(str(tmp_path / "blackjack.db"))["solitaires"][0]["shown_in"])
    before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (100, -1))
    assert "try again" in (await standin.press(1, board.message, board.buttons["01"])).text
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)
    await standin.press(1, board.message, board.buttons["02"])
    with closing(sqlite3.connect(tmp_path / "blackjack.db")) as database:
        assert database.execute("SELECT moves FROM solitaires").fetchall() == [("2",)]


async def test_a_hung_database_gets_an_answer_and_does_not_block_a_stop(launch, standin, postgres):
    address = postgres.new_database()
    bot = await (await launch(DATABASE_URL=address)).ready()
    board = await standin.command(1, "solitaire")
    slow_down(address, 3600)
    assert "try again" in (await standin.press(1, board.message, board.buttons["01"])).text
    bot.process.terminate()
    assert await bot.ended() == 0


async def test_shards_split_the_servers_and_do_timed_work_once(launch, standin, postgres):
    address, servers = postgres.new_database(), [payloads.GUILD_ID, payloads.GUILD_ID + (1 << 22)]
    standin.gateway.guild_ids = servers
    bots = [await launch(DATABASE_URL=address, SHARD_COUNT="2", SHARD_IDS=n) for n in "01"]
    for bot in bots:
        await bot.logs("Ready in 1 server")
    await bots[0].logs("Synced")
    assert ["Synced" in bot.log for bot in bots] == [True, False]
    tables = [await standin.command(1, "duel", server) for server in servers]
    await eventually(lambda: all(duel["message_id"] for duel in stored(address)["duels"]))
    requests = standin.requests
    with closing(Database(address)) as database, database.transaction() as tx:
        tx.exec_driver_sql("UPDATE duels SET deadline = 0")
    await eventually(lambda: all("lapsed" in table.text for table in tables))
    assert standin.requests == requests + 2
    assert [guild["left_at"] for guild in stored(address)["guilds"]] == [None, None]
