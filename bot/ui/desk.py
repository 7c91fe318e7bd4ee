"""Where every command and press comes in: the limit, the router, and the answer to errors."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

import discord

from bot.ui import errors, ids
from bot.ui.ids import Press, UnknownButton
from bot.ui.limiter import Limiter
from bot.ui.reply import Reply, now

Handler = Callable[..., Awaitable[None]]  # A Reply, then the numbers in the button's id.


class Desk:
    def __init__(self) -> None:
        self._handlers: dict[Press, Handler] = {}
        self._limiter = Limiter()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._in_flight = 0

    def route(self, handlers: Mapping[Press, Handler]) -> None:
        self._handlers.update(handlers)

    def turn(self, game_id: int) -> asyncio.Lock:
        """Held from saving to showing, so a slow answer cannot cover a newer one."""
        return self._turns.setdefault(game_id, asyncio.Lock())

    async def admits(self, interaction: discord.Interaction) -> bool:
        """False, with an answer sent, if the member is over the limit."""
        if self._limiter.allows(interaction.user.id, now()):
            return True
        async with self.answering(interaction, private=True) as reply:
            await reply.tell(errors.TOO_FAST)
        return False

    @asynccontextmanager
    async def answering(
        self, interaction: discord.Interaction, *, private: bool = False
    ) -> AsyncIterator[Reply]:
        """A Reply for the block. An error in the block becomes a private message."""
        reply = Reply(interaction, private=private)
        with self.working():
            try:
                yield reply
            except Exception as error:
                await reply.tell(errors.explain(error, _name(interaction)))
            finally:
                reply.close()

    async def press(self, interaction: discord.Interaction) -> None:
        if not await self.admits(interaction):
            return
        async with self.answering(interaction, private=True) as reply:
            press, numbers = ids.parse(_name(interaction))
            try:
                handling = self._handlers[press](reply, *numbers)
            except TypeError:  # Only binding the numbers has happened so far.
                raise UnknownButton from None
            async with self.turn(numbers[0] if numbers else reply.user_id):
                await handling

    @contextmanager
    def working(self) -> Iterator[None]:
        """Marks work that stopping the bot should wait for."""
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1

    async def drain(self) -> None:
        """Wait until nothing is in flight."""
        await asyncio.sleep(0.05)  # Events already read have yet to start their handlers.
        while self._in_flight:
            await asyncio.sleep(0.05)


def _name(interaction: discord.Interaction) -> str:
    data: Mapping[str, object] = interaction.data or {}
    return str(data.get("custom_id") or data.get("name"))
