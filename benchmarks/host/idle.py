"""A bot with nothing live, and its first requests after the database has gone to sleep."""

import asyncio
import time
from datetime import UTC, datetime

from benchmarks.host.chat import Chat
from benchmarks.host.players import buttons, new_user, seated, slowest
from benchmarks.host.proxy import Proxy
from benchmarks.host.rig import WINDOW, running, until, until_still
from bot.chat.errors import NO_DATABASE
from bot.chat.live.clocks import CHECK_SECONDS
from bot.core.owed import HOUR
from bot.features.challenge.presses import ChallengeFriends
from bot.features.daily.presses import RecapHere
from bot.features.duel import presses as duel_presses
from bot.features.solitaire import presses as solitaire_presses
from tests.support.payloads import User

_WATCHED_SECONDS, _WAKING_SECONDS = 65, 5


async def quiet_then_asleep(new_database):
    if (to_the_hour := -time.time() % HOUR) < 3 * _WATCHED_SECONDS:
        await asyncio.sleep(to_the_hour)  # The hourly check would fall in the quiet spell.
    async with Proxy(new_database()) as proxy, running(DATABASE_URL=proxy.address) as rig:
        standin, chat = rig.standin, Chat(rig.standin)
        [player] = await seated(standin, 1)
        await _leave_things_open(chat, new_user(), new_user())
        await until_still(lambda: proxy.trips, CHECK_SECONDS + 1)
        trips = proxy.trips
        await asyncio.sleep(_WATCHED_SECONDS)
        print(f"Round trips in {_WATCHED_SECONDS} s with nothing live: {proxy.trips - trips}")

        proxy.sleep(_WAKING_SECONDS)
        standin.deadline, began = WINDOW, time.monotonic()
        move, daily, duel = await asyncio.gather(
            player.press(),
            standin.command(new_user(), "daily"),
            standin.command(new_user(), "duel"),
        )
        seconds, made = time.monotonic() - began, [move, daily, duel]
        played = [
            player.sees_last_move,
            bool(buttons(daily.message, solitaire_presses.PlaceCard)),
            bool(buttons(duel.message, duel_presses.Accept)),
        ]
        print(
            f"A move, /daily and /duel while the database takes {_WAKING_SECONDS} s to wake: "
            f"{sum(played)} of {len(made)} played after {seconds:.1f} s, "
            f"slowest first answer {slowest(made):.1f} s"
        )

        await until_still(lambda: proxy.trips, 0.5)
        proxy.is_flowing.clear()
        began, press = time.monotonic(), await player.press(wait=False)
        await until(press.shown.is_set, pause=0.01)
        assert NO_DATABASE in press.text
        print(f"When it then hangs: told to try again after {time.monotonic() - began:.1f} s")
        proxy.is_flowing.set()


async def _leave_things_open(chat, one, two):
    """A recap, a game night, a daily's card, a challenge, a face-off and a duel that has ended."""
    await chat.command(one, "game-night", day=(datetime.now(UTC).weekday() + 3) % 7, time="20:00")
    await chat.command(one, "daily")
    await chat.game(one, "daily")
    await chat.press(one, RecapHere)
    await chat.command(one, "solitaire")
    await chat.game(one, "solitaire")
    await chat.press(one, ChallengeFriends)
    await chat.command(one, "solitaire", against=User(two))
    await chat.command(one, "duel", opponent=User(two))
    await chat.press(two, duel_presses.Accept)
    await chat.play_out_duel(one, two)
