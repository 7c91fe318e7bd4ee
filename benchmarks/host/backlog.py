"""Timed work that all falls due together, while each request takes 50 to 400 ms."""

import gc
import tempfile
import time
from contextlib import closing

from benchmarks.host.players import buttons, in_batches, new_user
from benchmarks.host.rig import change, read, running, server_ids, until, until_still
from bot.chat.live.clocks import CHECK_SECONDS
from bot.core.calendar import DAY, Calendar
from bot.db import schema
from bot.db.database import Database
from bot.db.tables.duels import duels
from bot.db.tables.live import owed
from bot.db.tables.places import guilds
from bot.db.tables.solitaires import solitaires
from bot.features.duel import presses
from tests.support.games import DECK
from tests.support.payloads import Place, User, channel_id_of
from tests.support.process import BotProcess

_DUELS, _SERVERS, _LATENCY = 500, 1000, (0.05, 0.4)
_TO_START = 20  # Seconds.


async def timeouts(new_database):
    address = new_database()
    async with running(DATABASE_URL=address) as rig:
        standin = rig.standin
        games = await in_batches(lambda _: _duel_in_play(standin), range(_DUELS))
        waiting = [message for game in games for message in game]
        await until_still(lambda: standin.requests, 0.5)
        requests = standin.requests
        _make_every_turn_due(standin, address)

        def all_have_ended():
            while waiting and _shows_an_end(waiting[-1]):
                waiting.pop()
            return not waiting

        seconds = await until(all_have_ended)
    print(f"{_DUELS} duels time out: every table and hand shows it after {seconds:.1f} s")
    print(f"Requests: {standin.requests - requests:,}")
    print("Busiest second against the global limit:", standin.busiest_second)


async def timeouts_after_a_restart(new_database):
    """With no tokens left, each table is edited through its channel, under the global limit.

    A duel whose check has to wait too long behind the others is given a fresh turn.
    """
    address = new_database()
    async with running(DATABASE_URL=address) as rig:
        standin = rig.standin
        games = await in_batches(lambda _: _duel_in_play(standin), range(_DUELS))
        rig.process.kill()
        await rig.bot.ended()
        change(address, "DELETE FROM tokens")
        with tempfile.TemporaryDirectory() as folder:
            async with BotProcess(standin, folder, DATABASE_URL=address) as bot:
                await bot.ready()
                await until_still(lambda: standin.requests, 2 * CHECK_SECONDS)
                _make_every_turn_due(standin, address)
                await until_still(lambda: standin.requests, 2 * CHECK_SECONDS)
    [ended] = read(address, "SELECT count(*) FROM duels WHERE status = 'over'")
    shown = sum(_shows_an_end(table) for table, *_ in games)
    print(f"{_DUELS} duels time out: {ended} end, and {shown} tables show it")
    print("Busiest second against the global limit:", standin.busiest_second)


def _make_every_turn_due(standin, address):
    gc.freeze()  # Collecting all that the stand-in remembers would stall it, and bunch requests.
    standin.latency, standin.busiest_second, now = _LATENCY, 0, int(time.time())
    with closing(Database(address)) as database, database.transaction() as tx:
        tx.execute(duels.update().values(deadline=now, is_reminded=True))
        tx.execute(owed.update().filter_by(kind="duel").values(due_at=now, checked_at=now))


def _shows_an_end(message):
    return not buttons(message, presses.MyHand, presses.AskToResign)


async def _duel_in_play(standin):
    """The table and the two hands of a duel in which both players have moved."""
    one, two = new_user(), new_user()
    own_channel = Place.server(channel_id=one)  # One channel's edits would have to take turns.
    invited = await standin.command(one, "duel", own_channel, opponent=User(two), rules="Classic")
    table = invited.message
    accepted = await standin.press(two, table, buttons(table, presses.Accept)[0])
    await until(lambda: invited.followups and accepted.followups, pause=0.02)
    hands = {one: invited.followups[0], two: accepted.followups[0]}
    for user_id, hand in hands.items():
        await until(lambda hand=hand: buttons(hand, presses.Hit), pause=0.02)
        await standin.press(user_id, hand, buttons(hand, presses.Hit)[0])
    return [table, *hands.values()]


async def recaps(new_database):
    """The bot reads the times as it starts, so they are stored first, a little ahead."""
    address, due = new_database(), int(time.time()) + _TO_START
    with closing(Database(address)) as database:
        _store_a_day(database, due)
    async with running(DATABASE_URL=address, servers=_SERVERS) as rig:
        standin = rig.standin
        standin.latency = _LATENCY
        assert time.time() < due, "The bot was too slow to start."
        await until(lambda: time.time() >= due, pause=0.01)
        first = await until(lambda: standin.messages)
        rest = await until(lambda: len(standin.messages) >= _SERVERS)
        await until_still(lambda: standin.requests, 0.5)
    print(f"{_SERVERS:,} recaps fall due: the last is posted after {first + rest:.1f} s")
    print(f"Wait for the first: {first:.1f} s")
    print(f"Recaps posted: {len(standin.messages):,}")
    print("Busiest second against the global limit:", standin.busiest_second)


def _store_a_day(database, due):
    """Five finished games in each server, whose recap is owed from that moment."""
    servers, day = server_ids(_SERVERS), Calendar().last_closed_day(due)
    rows = [{"subject": server, "guild_id": server} for server in servers]
    places = [
        {"id": s, "recap_channel_id": channel_id_of(s), "recap_day": day - DAY, "post_hour": 0}
        for s in servers
    ]
    alike = {"day": day, "deck": DECK, "moves": "", "status": "finished", "par": 44}
    alike |= {"hinted": False, "given_away": 1}
    games = [
        {"id": server + user, "guild_id": server, "user_id": user, "score": 30 + user, **alike}
        for server in servers
        for user in range(1, 6)
    ]
    schema.migrate(database)
    with database.transaction() as tx:
        tx.execute(guilds.insert(), places)
        tx.execute(owed.insert().values(kind="recap", due_at=due, is_urgent=False, serial=0), rows)
        tx.execute(solitaires.insert(), games)
