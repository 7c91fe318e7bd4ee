"""Members who press the buttons that they can see."""

import asyncio
import itertools
import random

from bot.features.learn import presses
from tests.support import messages
from tests.support.standin import SERVER

GAME = 18  # Presses in a game: sixteen slots and two discards.
_BATCH = 25
_users = itertools.count(1_000_000)


def new_user():
    return next(_users)


def buttons(message, *kinds):
    """The ids of a message's buttons of these kinds of press."""
    names = {kind.name for kind in kinds}
    parts = messages.walk(message["components"])
    ids = (part["custom_id"] for part in parts if part["type"] == messages.BUTTON)
    return [found for found in ids if found.partition(":")[0] in names]


def slot_order(seed):
    """The labels to press in one game."""
    order = random.Random(seed).sample(range(1, 17), 16)
    return [f"{slot:02}" for slot in (*order[:5], 17, *order[5:10], 18, *order[10:])]


class Player:
    """Plays one board, with the slots in a random order."""

    def __init__(self, standin):
        self.standin, self.id, self.board = standin, new_user(), None
        self._slots, self._last = slot_order(self.id), None

    async def sit(self):
        self.board = (await self.standin.command(self.id, "solitaire", SERVER)).message
        return self

    async def press(self, label=None, *, wait=True):
        if label is None:
            label = self._last = self._slots.pop(0)
        button = messages.buttons_of(self.board["components"])[label]
        return await self.standin.press(self.id, self.board, button, wait=wait)

    async def play(self, count):
        return [await self.press() for _ in range(count)]

    @property
    def sees_last_move(self):
        return self._last not in messages.buttons_of(self.board["components"])

    @property
    def has_finished(self):
        return bool(buttons(self.board, presses.Review))


async def in_batches(work, items):
    """`work` on each item, a few at a time, so that setting a scene is no crowd of its own."""
    items, results = list(items), []
    for start in range(0, len(items), _BATCH):
        results += await asyncio.gather(*map(work, items[start : start + _BATCH]))
    return results


async def seated(standin, count):
    return await in_batches(Player.sit, (Player(standin) for _ in range(count)))


def slowest(exchanges):
    """Seconds until the last first answer. One that never came counts as infinite."""
    return max(exchange.seconds or float("inf") for exchange in exchanges)
