"""The ways in which a message can be reached. Each writes a screen once, or raises `Failure`."""

from bot.transport.reply import Reply, Sent
from bot.transport.rest import ORIGINAL, Rest
from bot.transport.screen import Address, Screen


class TokenRoute:
    """Through an interaction, for its 15 minutes: a message that it pressed, or that it `sent`."""

    def __init__(self, reply: Reply, sent: Sent | None = None) -> None:
        self._reply, self._sent = reply, sent
        self.is_refused = False

    @property
    def is_open(self) -> bool:
        return self._reply.token.is_alive and not self.is_refused

    async def write(self, screen: Screen) -> None:
        if self._sent:
            await self._reply.rest.edit(self._reply.token, self._sent.name, screen)
        else:
            await self._reply.edit(screen)

    async def delete(self) -> bool:
        """Whether this route could delete the message."""
        if self._sent:
            return await self._reply.delete(self._sent.name)
        if not await self._reply.reaches_pressed_as_original():
            return False
        return await self._reply.delete(ORIGINAL)


class ChannelRoute:
    """With the bot's own permissions, for a public message where the bot is present."""

    def __init__(self, rest: Rest, address: Address) -> None:
        self._rest, self._address = rest, address
        self.is_refused = False

    @property
    def is_open(self) -> bool:
        return not self.is_refused

    async def write(self, screen: Screen) -> None:
        await self._rest.edit_in_channel(self._address, screen)


Route = TokenRoute | ChannelRoute
