"""One message that is kept true.

It holds only the newest frame that it should show, and has one write in flight at most. A slow
request therefore needs no lock, holds up no other message, and cannot cover a newer frame.
"""

import asyncio
import logging
from contextlib import suppress
from enum import Enum, auto

from bot.transport.failures import Failure
from bot.transport.reply import Reply
from bot.transport.routes import ChannelRoute, Route, TokenRoute
from bot.transport.screen import Frame, Screen
from bot.transport.tasks import Tasks

log = logging.getLogger(__name__)
_MOST_TOKENS = 4
_BEHIND_AFTER = 3.0


class Fate(Enum):
    SHOWN = auto()
    OVERTAKEN = auto()
    LOST = auto()  # No way to the message is left, or Discord refuses what it would show.


class LiveMessage:
    def __init__(self, tasks: Tasks, message_id: int | None = None) -> None:
        self.id = message_id
        self.channel: ChannelRoute | None = None
        self.is_gone = False
        self.is_current = False  # Whether it shows its newest frame.
        self._tasks = tasks
        self._frame: Frame | None = None
        self._tokens: list[TokenRoute] = []  # The newest first.
        self._press: tuple[Reply, asyncio.Future[Fate]] | None = None
        self._is_pressed = asyncio.Event()
        self._has_news = False
        self._failures = 0
        self._writing_since: float | None = None
        self._idle = asyncio.Event()
        self._idle.set()

    @property
    def is_writing(self) -> bool:
        return self._writing_since is not None

    @property
    def is_behind(self) -> bool:
        """Whether Discord has been keeping it from the truth for a while."""
        since = self._writing_since
        return since is not None and asyncio.get_running_loop().time() - since > _BEHIND_AFTER

    async def settled(self) -> None:
        await self._idle.wait()

    def add_token(self, route: TokenRoute) -> None:
        """The oldest is kept too, because it is the last one known to work."""
        self._tokens.insert(0, route)
        del self._tokens[_MOST_TOKENS - 1 : -1]

    def assume_shown(self, frame: Frame) -> None:
        """The message was just sent with this frame."""
        if self._frame is None:
            self._frame, self.is_current = frame, True

    def show(self, frame: Frame) -> None:
        if self._frame is None or frame.version > self._frame.version:
            self._frame, self.is_current = frame, False
            self._write_soon()
        elif not self.is_current and not self.is_writing:
            self._write_soon()

    def amend(self, frame: Frame) -> None:
        """Write the message again, with this frame unless it already has a later one."""
        if self._frame is None or frame.version >= self._frame.version:
            self._frame = frame
        self.is_current = False
        self._write_soon()

    def answer(self, press: Reply, frame: Frame) -> "asyncio.Future[Fate]":
        """Show a frame in answer to a press on this message, even if its version is not new."""
        fate: asyncio.Future[Fate] = asyncio.get_running_loop().create_future()
        self.add_token(TokenRoute(press))
        if self._frame and frame.version < self._frame.version:
            _overtake(press, fate)
            self.show(frame)
            return fate
        if self._press:
            _overtake(*self._press)
        self._frame, self.is_current, self._press = frame, False, (press, fate)
        self._is_pressed.set()
        self._write_soon()
        return fate

    def _write_soon(self) -> None:
        self._has_news = True
        if not self.is_writing:
            self._writing_since = asyncio.get_running_loop().time()
            self._idle.clear()
            self._tasks.start(self._keep_up())

    async def _keep_up(self) -> None:
        try:
            while self._has_news and self._frame:
                self._has_news = False
                self._is_pressed.clear()
                press, self._press = self._press, None
                fate = Fate.LOST
                try:
                    fate = await self._deliver(self._frame)
                except Exception:
                    log.exception("A screen could not be drawn.")
                if press and not press[1].done():
                    press[1].set_result(fate)
                if fate is Fate.SHOWN:
                    self._writing_since = asyncio.get_running_loop().time()
                self.is_current = fate is Fate.SHOWN and not self._has_news
        finally:
            self._writing_since = None
            self._idle.set()

    async def _deliver(self, frame: Frame) -> Fate:
        """Try every route until the frame is shown or a newer one comes."""
        screen, tries = frame.build(), 0
        while routes := self._open_routes():
            route = routes[tries // 2 % len(routes)]
            tries += 1
            try:
                await route.write(screen)
            except Failure as failure:
                if failure.is_the_content:
                    log.warning("Discord refused a message (%s).", failure)
                    return Fate.LOST
                if failure.is_passing:
                    self._failures += 1
                    if await self._is_overtaken_within(failure.pause(self._failures - 1)):
                        return Fate.OVERTAKEN
                else:
                    self._close(route, failure)
            else:
                self._failures = 0
                if route in self._tokens:
                    del self._tokens[self._tokens.index(route) + 1 :]
                return Fate.SHOWN
        return await self._without_a_route(frame, screen)

    async def _without_a_route(self, frame: Frame, screen: Screen) -> Fate:
        return Fate.LOST

    def _open_routes(self) -> list[Route]:
        routes: list[Route] = [*self._tokens, *([self.channel] if self.channel else [])]
        return [route for route in routes if route.is_open]

    def _close(self, route: Route, failure: Failure) -> None:
        route.is_refused = True
        if route is self.channel:
            self.is_gone = failure.is_gone
            log.info("Cannot edit message %s through its channel (%s).", self.id, failure)

    async def _is_overtaken_within(self, seconds: float) -> bool:
        """Wait out a pause. Only a press cuts it short, since that brings a new token."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._is_pressed.wait()
        return self._has_news


def _overtake(press: Reply, fate: "asyncio.Future[Fate]") -> None:
    press.defer()
    if not fate.done():
        fate.set_result(Fate.OVERTAKEN)
