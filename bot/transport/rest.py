"""What the bot asks of Discord. Every request has a deadline, and none is repeated here."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from enum import IntEnum

from bot.figures import Figures
from bot.transport import clock, components
from bot.transport.components import EPHEMERAL, Json
from bot.transport.failures import UNKNOWN_INTERACTION, Failure
from bot.transport.gate import Gate
from bot.transport.requests import Endpoint, Request
from bot.transport.screen import Address, Picture, Screen
from bot.transport.wire import Wire

log = logging.getLogger(__name__)
DEADLINE = 10.0
TOKEN_LIFE = 14 * 60 + 30
ORIGINAL = "@original"
_DRAWING = ThreadPoolExecutor(1, "pictures")  # One thread: the fonts are not safe to share.


class Answer(IntEnum):
    """The kinds of first answer to an interaction, by Discord's numbers."""

    NEW_MESSAGE = 4
    THINKING = 5
    NO_CHANGE_YET = 6
    UPDATE = 7


@dataclass(slots=True)
class Token:
    """An interaction's right to post and edit."""

    application_id: int
    interaction_id: int
    secret: str = field(repr=False)
    expires_at: float
    may_attach: bool

    @property
    def is_alive(self) -> bool:
        return clock.now() < self.expires_at

    def request(self, endpoint: Endpoint, **more: int | str) -> Request:
        own = {"application": self.application_id, "interaction": self.interaction_id}
        return Request(endpoint, {**own, "token": self.secret, **more})


class Rest:
    """Each method raises `Failure`, and waits for room in its rate limit's bucket.

    An edit does not wait. It raises `Withheld` with the time until there is room, so that its
    caller can then send whatever has become the newest frame.
    """

    def __init__(self, wire: Wire, figures: Figures) -> None:
        self._gate = Gate(wire, figures)
        # These bound the pictures in memory. A first answer never waits for either.
        self._token_requests = asyncio.Semaphore(160)
        self._channel_requests = asyncio.Semaphore(40)

    @property
    def taken_at(self) -> int:
        """When Discord last answered any request with a success."""
        return self._gate.taken_at

    @property
    def is_paused(self) -> bool:
        """Whether Discord has blocked this address, so that every request is withheld."""
        return self._gate.is_paused

    async def answer(
        self,
        token: Token,
        kind: Answer,
        screen: Screen | None = None,
        *,
        private: bool = False,
        deadline: float | None = None,
    ) -> Json:
        def callback(data: Json) -> Json:
            data = _hidden(data) if private else data
            return {"type": kind, "data": data} if data else {"type": kind}

        request = token.request(Endpoint.ANSWER)
        await self._take_room(request, token)
        if screen:
            return await self._show(request, screen, token, callback, deadline)
        return await self._send(replace(request, body=callback({})), token, deadline)

    async def follow_up(self, token: Token, screen: Screen, private: bool) -> int:
        request = token.request(Endpoint.FOLLOW_UP)
        return await self._write(request, screen, token, _hidden if private else dict)

    async def edit(self, token: Token, message: int | str, screen: Screen) -> int:
        endpoint = Endpoint.EDIT_ORIGINAL if message == ORIGINAL else Endpoint.EDIT_FOLLOW_UP
        return await self._write(token.request(endpoint, message=message), screen, token)

    async def original(self, token: Token) -> Json:
        return await self._ask(token.request(Endpoint.GET_ORIGINAL), token)

    async def delete(self, token: Token, message: int | str) -> None:
        await self._ask(token.request(Endpoint.DELETE, message=message), token)

    async def post_in_channel(self, channel_id: int, screen: Screen, nonce: str) -> int:
        """Repeating this with the same nonce, within a few minutes, posts nothing more."""

        def once(body: Json) -> Json:
            return {**body, "nonce": nonce, "enforce_nonce": True}

        request = Request(Endpoint.POST_IN_CHANNEL, {"channel": channel_id})
        return await self._write(request, screen, None, once)

    async def edit_in_channel(self, address: Address, screen: Screen) -> None:
        await self._write(_to_message(Endpoint.EDIT_IN_CHANNEL, address), screen, None)

    async def delete_in_channel(self, address: Address) -> None:
        """A message that is already gone, as after a lost reply, counts as deleted."""
        try:
            await self._ask(_to_message(Endpoint.DELETE_IN_CHANNEL, address))
        except Failure as failure:
            if not failure.is_gone:
                raise

    async def channel(self, channel_id: int) -> Json:
        return await self._ask(Request(Endpoint.GET_CHANNEL, {"channel": channel_id}))

    async def server(self, server_id: int) -> Json:
        return await self._ask(Request(Endpoint.GET_SERVER, {"server": server_id}))

    async def member(self, server_id: int, user_id: int) -> Json:
        names = {"server": server_id, "user": user_id}
        return await self._ask(Request(Endpoint.GET_MEMBER, names))

    async def give_role(self, server_id: int, user_id: int, role_id: int) -> None:
        names = {"server": server_id, "user": user_id, "role": role_id}
        await self._ask(Request(Endpoint.GIVE_ROLE, names))

    async def take_role(self, server_id: int, user_id: int, role_id: int) -> None:
        names = {"server": server_id, "user": user_id, "role": role_id}
        await self._ask(Request(Endpoint.TAKE_ROLE, names))

    async def whoami(self) -> Json:
        """The bot's own user. It is the cheapest way to learn that Discord is there."""
        return await self._ask(Request(Endpoint.WHOAMI, {}))

    async def _ask(self, request: Request, token: Token | None = None) -> Json:
        await self._take_room(request, token)
        return await self._send(request, token)

    async def _write(
        self,
        request: Request,
        screen: Screen,
        token: Token | None,
        wrap: Callable[[Json], Json] = dict,
    ) -> int:
        """Post or edit a message, and return its id."""
        await self._take_room(request, token)
        async with self._token_requests if token else self._channel_requests:
            return int((await self._show(request, screen, token, wrap))["id"])

    async def _show(
        self,
        request: Request,
        screen: Screen,
        token: Token | None,
        wrap: Callable[[Json], Json],
        deadline: float | None = None,
    ) -> Json:
        """Send a screen, and again as text if Discord refuses its pictures."""
        pictures = components.pictures_of(screen)
        if pictures and not screen.as_text and (token is None or token.may_attach):
            files = await asyncio.get_running_loop().run_in_executor(_DRAWING, _drawn, pictures)
            body = wrap(components.message(screen, with_pictures=True))
            try:
                return await self._send(replace(request, body=body, files=files), token, deadline)
            except Failure as failure:
                if not failure.may_be_the_upload:
                    raise
                level = logging.WARNING if failure.is_the_content else logging.INFO
                log.log(level, "Discord refused a picture (%s). Sending text instead.", failure)
            # Even an edit waits here, or its picture could use up each new bucket in vain.
            await self._gate.take_room(request, DEADLINE)
        body = wrap(components.message(screen, with_pictures=False))
        return await self._send(replace(request, body=body), token, deadline)

    async def _take_room(self, request: Request, token: Token | None) -> None:
        if token and not token.is_alive:
            raise Failure(404, {"code": UNKNOWN_INTERACTION})
        await self._gate.take_room(request, 0 if request.method == "PATCH" else DEADLINE)

    async def _send(
        self, request: Request, token: Token | None, deadline: float | None = None
    ) -> Json:
        try:
            return (await self._gate.send(request, deadline or DEADLINE)).body
        except Failure as failure:
            # A refused first answer says nothing of the token, since an earlier may have landed.
            if token and failure.kills_token and request.endpoint is not Endpoint.ANSWER:
                token.expires_at = 0
            raise


def _hidden(body: Json) -> Json:
    return {**body, "flags": body.get("flags", 0) | EPHEMERAL}


def _to_message(endpoint: Endpoint, address: Address) -> Request:
    return Request(endpoint, {"channel": address.channel_id, "message": address.message_id})


def _drawn(pictures: list[Picture]) -> tuple[bytes, ...]:
    return tuple(picture.draw() for picture in pictures)
