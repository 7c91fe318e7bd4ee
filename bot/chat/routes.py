"""The ways in which a message can be reached. Each writes a screen once, or raises `Failure`."""

from bot.chat import clock
from bot.chat.api import Api, Token
from bot.chat.failures import Failure
from bot.chat.reply import Reply
from bot.core.screen import Address, Screen

AFTER_A_REFUSAL = 30  # Seconds. Each refusal counts towards a ban, so none is repeated sooner.


class TokenRoute:
    """Through an interaction, for its 15 minutes. A `name` of None is its original response."""

    def __init__(self, api: Api, token: Token, name: int | None) -> None:
        self._api, self.token, self._name = api, token, name
        self._is_refused = False

    @property
    def is_open(self) -> bool:
        return self.token.is_alive and not self._is_refused

    def close(self, failure: Failure) -> None:
        self._is_refused = True

    async def write(self, screen: Screen) -> None:
        await self._api.edit(self.token, self._name, screen)

    async def delete(self) -> None:
        await self._api.delete(self.token, self._name)


class PressRoute(TokenRoute):
    """Through a press on the message. Its first write is the press's answer."""

    def __init__(self, press: Reply) -> None:
        assert press.pressed
        super().__init__(press.api, press.token, press.pressed.id)
        self._press = press

    async def write(self, screen: Screen) -> None:
        await self._press.edit(screen)

    async def delete(self) -> None:
        if await self._press.reaches_pressed_as_original():
            self._name = None
        await super().delete()


class ChannelRoute:
    """Edits a message with the bot's own permissions.

    A refusal may be temporary, so it closes the route for only 30 seconds.
    """

    def __init__(self, api: Api, address: Address) -> None:
        self._api, self._address = api, address
        self.is_gone = False  # The message or its channel was deleted.
        self._closed_until = 0

    @property
    def is_open(self) -> bool:
        return not self.is_gone and clock.now() >= self._closed_until

    def close(self, failure: Failure) -> None:
        self.is_gone, self._closed_until = failure.is_gone, clock.now() + AFTER_A_REFUSAL

    async def write(self, screen: Screen) -> None:
        await self._api.edit_in_channel(self._address, screen)

    async def delete(self) -> None:
        await self._api.delete_in_channel(self._address)


Route = TokenRoute | ChannelRoute
