"""The ways in which a message can be reached. Each writes a screen once, or raises `Failure`."""

from bot.transport import clock
from bot.transport.failures import Failure, persist
from bot.transport.reply import Reply
from bot.transport.rest import Rest, Token
from bot.transport.screen import Address, Screen

_FIRST_REST, _LONGEST_REST = 30, 600
_WORTH_WAITING_FOR = 4  # Refusals in a row.


class TokenRoute:
    """Through an interaction, for its 15 minutes. A `name` of None is its original response."""

    def __init__(self, rest: Rest, token: Token, name: int | None) -> None:
        self._rest, self.token, self._name = rest, token, name
        self._is_refused = False

    @property
    def is_open(self) -> bool:
        return self.token.is_alive and not self._is_refused

    def close(self, failure: Failure) -> None:
        self._is_refused = True

    async def write(self, screen: Screen) -> None:
        await self._rest.edit(self.token, self._name, screen)

    async def delete(self) -> None:
        await persist(lambda: self._rest.delete(self.token, self._name))


class PressRoute(TokenRoute):
    """Through a press on the message. Its first write is the press's answer."""

    def __init__(self, press: Reply) -> None:
        assert press.pressed
        super().__init__(press.rest, press.token, press.pressed.id)
        self._press = press

    async def write(self, screen: Screen) -> None:
        await self._press.edit(screen)

    async def delete(self) -> None:
        if await self._press.reaches_pressed_as_original():
            self._name = None
        await super().delete()


class ChannelRoute:
    """With the bot's own permissions. A refusal may pass, so it rests, longer each time."""

    def __init__(self, rest: Rest, address: Address) -> None:
        self._rest, self._address = rest, address
        self._is_gone = False  # The message or its channel was deleted.
        self._refusals = self._rests_until = 0

    @property
    def is_open(self) -> bool:
        return not self._is_gone and clock.now() >= self._rests_until

    @property
    def may_open_soon(self) -> bool:
        return not self._is_gone and self._refusals <= _WORTH_WAITING_FOR

    def close(self, failure: Failure) -> None:
        self._is_gone = failure.is_gone
        self._rests_until = clock.now() + min(_FIRST_REST << self._refusals, _LONGEST_REST)
        self._refusals += 1

    async def write(self, screen: Screen) -> None:
        await self._rest.edit_in_channel(self._address, screen)
        self._refusals = 0


Route = TokenRoute | ChannelRoute
