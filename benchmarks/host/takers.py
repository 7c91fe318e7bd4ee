"""What one more taker of a challenge reads from the database, as the challenge grows."""

from functools import partial

from benchmarks.host.history import MOVES
from benchmarks.host.players import GAME, Player, buttons, in_batches
from benchmarks.host.proxy import Proxy
from benchmarks.host.rig import change, running, until, until_still
from benchmarks.host.rush import challenge_card
from bot.chat.live.clocks import CHECK_SECONDS
from bot.features.challenge.presses import TakeChallenge

_FINISH = f"""
    UPDATE solitaires
    SET status = 'finished', moves = '{MOVES}', score = 15 + user_id % 43, par = 44, given_away = 0
    WHERE status = 'playing'"""


async def one_more(new_database):
    """The earlier takers press Play, and their games are then finished in the database."""
    address = new_database()
    async with Proxy(address) as proxy, running(DATABASE_URL=proxy.address) as rig:
        standin, takers = rig.standin, 0
        take = partial(_take, await challenge_card(standin))
        for size in 30, 300, 3000:
            await in_batches(take, (Player(standin) for _ in range(size - takers)))
            change(address, _FINISH)
            await until_still(lambda: proxy.trips, CHECK_SECONDS + 1)
            before, cpu = proxy.bytes_read, rig.cpu_ms()
            player = await take(Player(standin))
            await player.play(GAME)
            await until_still(lambda: proxy.trips, CHECK_SECONDS + 1)
            print(
                f"One more taker's whole game, after {size:,}: "
                f"{(proxy.bytes_read - before) / 1000:.0f} kB read, "
                f"{rig.cpu_ms() - cpu:.0f} ms of CPU"
            )
            takers = size + 1
        print(f"Peak memory: {rig.peak_mb():.0f} MB")


async def _take(card, player):
    [button] = buttons(card, TakeChallenge)
    taken = await player.standin.press(player.id, card, button)
    await until(lambda: taken.followups, pause=0.02)
    [player.board] = taken.followups
    return player
