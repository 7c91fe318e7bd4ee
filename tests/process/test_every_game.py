"""The real process plays each game through, under rate limits, and Discord refuses nothing."""

import asyncio

from tests.support import messages
from tests.support.payloads import BOT_ID, THREAD, Place, User
from tests.support.process import eventually


class Visitors:
    """One channel, in which members press whatever they can see. A button goes by its id's name."""

    def __init__(self, standin, place):
        self._standin, self._place = standin, place

    def find(self, user_id, name):
        """The newest message that offers this member such a button, and the first such button."""
        for message in reversed(self._standin.messages.values()):
            is_here = message["channel_id"] == str(self._place.channel_id)
            if is_here and message["owner"] in (None, user_id):
                for custom_id in messages.buttons_of(message["components"]).values():
                    if custom_id.partition(":")[0] == name:
                        return message, custom_id
        return None

    async def command(self, user_id, name, **options):
        return await self._standin.command(user_id, name, self._place, **options)

    async def press(self, user_id, name):
        message, custom_id = await eventually(lambda: self.find(user_id, name))
        return await self._standin.press(user_id, message, custom_id)

    async def fill(self, user_id, name):
        await self.press(user_id, name)
        while self.find(user_id, name):
            await self.press(user_id, name)


async def solitaire_and_its_challenge(chat, one, two):
    await chat.command(one, "solitaire")
    await chat.fill(one, "sol.place")
    await chat.press(one, "friends.ask")
    await chat.press(two, "friends.play")
    await chat.fill(two, "friends.place")
    await chat.press(two, "contest.compare")


async def the_daily_and_a_puzzle(chat, one, two):
    await chat.command(one, "daily")
    await chat.fill(one, "sol.place")
    await chat.press(one, "daily.share")
    await chat.command(two, "puzzle")
    await chat.press(two, "puzzle.pick")


async def duels(chat, one, two):
    await chat.command(one, "duel", opponent=User(two))
    await chat.press(two, "duel.accept")
    await eventually(lambda: chat.find(one, "duel.ask") and chat.find(two, "duel.ask"))
    old_panel, _ = chat.find(two, "duel.ask")
    await chat.press(two, "duel.hand")
    await eventually(lambda: chat.find(two, "duel.ask")[0] is not old_panel)
    _, first_turn = await eventually(lambda: chat.find(one, "duel.stand"))
    await chat.press(one, "duel.stand")
    await eventually(lambda: (found := chat.find(two, "duel.stand")) and found[1] != first_turn)
    await chat.press(two, "duel.stand")
    await eventually(lambda: chat.find(one, "duel.rematch"))
    await chat.command(one, "duel", opponent=User(BOT_ID))
    await chat.press(one, "duel.ask")
    await chat.press(one, "duel.resign")


async def a_face_off(chat, one, two):
    await chat.command(one, "solitaire", against=User(two))
    for user_id in one, two:
        await chat.press(user_id, "face.play")
        await chat.fill(user_id, "friends.place")
    await chat.press(one, "contest.compare")


async def a_party(chat, one, two):
    await chat.command(one, "party", deals=1)
    await chat.press(two, "party.join")
    await chat.press(one, "party.deal")
    await asyncio.gather(chat.fill(one, "party.place"), chat.fill(two, "party.place"))
    await eventually(lambda: chat.find(one, "party.again"))


async def test_every_game_is_played_and_no_request_is_refused(launch, standin):
    standin.limit(5, seconds=0.5)
    bot = await (await (await launch()).ready()).logs("Synced")
    games = solitaire_and_its_challenge, the_daily_and_a_puzzle, duels, a_face_off, a_party
    async with asyncio.TaskGroup() as playing:
        for number, game in enumerate(games):
            thread = Place.server(channel_id=70 + number, channel_type=THREAD)
            for first, place in (100, thread), (200, Place.group_dm(80 + number)):
                one = first + 2 * number
                playing.create_task(game(Visitors(standin, place), one, one + 1))
    bot.process.terminate()
    assert await bot.ended() == 0 and "WARNING" not in bot.log, bot.log
    assert not [(e.method, e.path, e.code) for e in standin.log if (e.status or 0) >= 400]
    assert sum(entry.method == "DELETE" and entry.applied for entry in standin.log) >= 2
