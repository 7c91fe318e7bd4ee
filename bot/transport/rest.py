"""Discord's message endpoints. Every request has a deadline, and none is repeated here."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import IntEnum

from bot.figures import Figures
from bot.transport import clock, components
from bot.transport.components import EPHEMERAL, Json
from bot.transport.failures import UNKNOWN_INTERACTION, Failure
from bot.transport.screen import Address, Picture, Screen
from bot.transport.wire import Request, Wire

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
    """An interaction's right to post and edit. It is never stored."""

    application_id: int
    interaction_id: int
    secret: str = field(repr=False)
    expires_at: float
    may_attach: bool

    @property
    def is_alive(self) -> bool:
        return clock.now() < self.expires_at

    @property
    def path(self) -> str:
        return f"/webhooks/{self.application_id}/{self.secret}"


class Rest:
    def __init__(self, wire: Wire, figures: Figures) -> None:
        self._wire, self._figures = wire, figures
        # These bound the pictures in memory. A first answer never waits for either.
        self._token_requests = asyncio.Semaphore(160)
        self._channel_requests = asyncio.Semaphore(40)

    async def answer(
        self,
        token: Token,
        kind: Answer,
        screen: Screen | None = None,
        *,
        private: bool = False,
        deadline: float | None = None,
    ) -> Json:
        path = f"/interactions/{token.interaction_id}/{token.secret}/callback"
        if kind is Answer.NEW_MESSAGE:
            path += "?with_response=true"

        def callback(data: Json) -> Json:
            return {"type": kind, "data": _hidden(data) if private else data}

        if screen is None:
            return await self._send(Request("POST", path, callback({})), token, deadline)
        return await self._show("POST", path, screen, token, callback, deadline)

    async def follow_up(self, token: Token, screen: Screen, private: bool) -> int:
        wrap = _hidden if private else dict
        async with self._token_requests:
            sent = await self._show("POST", f"{token.path}?wait=true", screen, token, wrap)
        return int(sent["id"])

    async def edit(self, token: Token, message: int | str, screen: Screen) -> int:
        async with self._token_requests:
            edited = await self._show("PATCH", f"{token.path}/messages/{message}", screen, token)
        return int(edited["id"])

    async def original(self, token: Token) -> Json:
        return await self._send(Request("GET", f"{token.path}/messages/{ORIGINAL}"), token)

    async def delete(self, token: Token, message: int | str) -> None:
        await self._send(Request("DELETE", f"{token.path}/messages/{message}"), token)

    async def post_in_channel(self, channel_id: int, screen: Screen, nonce: str) -> int:
        """Repeating this with the same nonce, within a few minutes, posts nothing more."""

        def once(body: Json) -> Json:
            return {**body, "nonce": nonce, "enforce_nonce": True}

        async with self._channel_requests:
            sent = await self._show("POST", f"/channels/{channel_id}/messages", screen, None, once)
        return int(sent["id"])

    async def edit_in_channel(self, address: Address, screen: Screen) -> None:
        async with self._channel_requests:
            await self._show("PATCH", _path_to(address), screen, None)

    async def delete_in_channel(self, address: Address) -> None:
        """A message that is already gone, as after a lost reply, counts as deleted."""
        try:
            await self._send(Request("DELETE", _path_to(address)), None)
        except Failure as failure:
            if not failure.is_gone:
                raise

    async def _show(
        self,
        method: str,
        path: str,
        screen: Screen,
        token: Token | None,
        wrap: Callable[[Json], Json] = dict,
        deadline: float | None = None,
    ) -> Json:
        """Send a screen, and again as text if Discord refuses its pictures."""
        pictures = components.pictures_of(screen)
        if pictures and not screen.as_text and (token is None or token.may_attach):
            files = await asyncio.get_running_loop().run_in_executor(_DRAWING, _drawn, pictures)
            body = wrap(components.message(screen, with_pictures=True))
            try:
                return await self._send(Request(method, path, body, files), token, deadline)
            except Failure as failure:
                if not failure.may_be_the_upload:
                    raise
                level = logging.WARNING if failure.is_the_content else logging.INFO
                log.log(level, "Discord refused a picture (%s). Sending text instead.", failure)
        body = wrap(components.message(screen, with_pictures=False))
        return await self._send(Request(method, path, body), token, deadline)

    async def _send(
        self, request: Request, token: Token | None, deadline: float | None = None
    ) -> Json:
        if token and not token.is_alive:
            raise Failure(404, {"code": UNKNOWN_INTERACTION})
        try:
            async with asyncio.timeout(deadline or DEADLINE):
                return await self._wire.send(request)
        except TimeoutError:
            self._figures.errors["discord"] += 1
            raise Failure from None
        except Failure as failure:
            self._figures.errors["discord"] += 1
            if token and failure.kills_token:
                token.expires_at = 0
            raise


def _hidden(body: Json) -> Json:
    return {**body, "flags": body.get("flags", 0) | EPHEMERAL}


def _path_to(address: Address) -> str:
    return f"/channels/{address.channel_id}/messages/{address.message_id}"


def _drawn(pictures: list[Picture]) -> tuple[bytes, ...]:
    return tuple(picture.draw() for picture in pictures)
