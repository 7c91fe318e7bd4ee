"""A Discord message that is edited until it shows its game's latest state.

It holds only the newest frame that it should show, and has one write in flight at most. A slow
request therefore holds up no other message, and cannot cover a newer frame.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.chat import clock, components
from bot.chat.failures import Failure, retry
from bot.chat.reply import Reply
from bot.chat.routes import ChannelRoute, PressRoute, Route, TokenRoute
from bot.chat.tasks import Tasks
from bot.core.screen import Frame, Screen

log = logging.getLogger(__name__)
_MOST_TOKENS = 4
_TRIES_A_TURN = 2


class WriteResult(Enum):
    SHOWN = auto()
    OVERTAKEN = auto()
    REFUSED = auto()  # Discord will not take what it would show.
    OUT_OF_REACH = auto()


class Shown(NamedTuple):
    """A frame, and the screen that was built from it and sent."""

    frame: Frame
    screen: Screen


class LiveMessage:
    def __init__(
        self, tasks: Tasks, message_id: int, on_out_of_reach: Callable[[], None] = lambda: None
    ) -> None:
        self.id = message_id
        self.channel: ChannelRoute | None = None
        self.is_deleted = False
        self._writing_since: int | None = None  # When we began trying to bring it up to date.
        self._tasks, self._on_out_of_reach = tasks, on_out_of_reach
        self._frame: Frame | None = None
        self._last_write: WriteResult | None = None
        self._shown: Screen | None = None  # What it is known to show.
        self._tokens: list[TokenRoute] = []  # The newest first.
        self._proven: Route | None = None  # The last route that reached it.
        self._press: tuple[Reply, asyncio.Future[WriteResult]] | None = None
        self._is_pressed = asyncio.Event()
        self._in_flight = asyncio.Lock()
        self._has_news = False
        self._failures = 0
        self._is_abandoned = False
        self._has_tried = asyncio.Event()
        self._has_tried.set()

    @property
    def is_writing(self) -> bool:
        return self._writing_since is not None

    @property
    def is_true(self) -> bool:
        """Whether it shows its newest frame, or is on its way to."""
        return self.is_writing or self._last_write is WriteResult.SHOWN

    @property
    def is_out_of_reach(self) -> bool:
        return not self.is_writing and self._last_write is WriteResult.OUT_OF_REACH

    @property
    def is_refused(self) -> bool:
        """Whether it is out of date because its channel refuses edits, which may change."""
        return self.is_out_of_reach and self.channel is not None and not self.channel.is_gone

    def is_stuck(self, started_before: int) -> bool:
        """Whether it has been out of date since before that moment, in a way that hinders play.

        An edit that only adds time counts only if it fails. Otherwise, in a long queue, its own
        wait would earn more time and so another edit, for ever.
        """
        if self._writing_since is None or self._writing_since >= started_before:
            return False
        return self._failures > 0 or not (self._frame and self._frame.only_adds_time)

    async def tried(self) -> None:
        """Wait until its newest frame has been written, or has failed at least once."""
        await self._has_tried.wait()

    def abandon(self) -> None:
        """Write nothing more, except a first try at answering a press."""
        self._is_abandoned = True

    def add_token(self, route: TokenRoute) -> None:
        """Keep the newest few tokens, and one more: the last that worked, or else the oldest."""
        self._tokens.insert(0, route)
        newest, older = self._tokens[: _MOST_TOKENS - 1], self._tokens[_MOST_TOKENS - 1 :]
        self._tokens = newest + ([token for token in older if token is self._proven] or older[-1:])

    def note_sent(self, shown: Shown | None, by: TokenRoute | None) -> None:
        """The message was just sent, by a token or else through its channel."""
        if by:
            self.add_token(by)
            self._proven = by
        if shown and self._frame is None:
            self._frame, self._shown, self._last_write = (
                shown.frame,
                shown.screen,
                WriteResult.SHOWN,
            )

    def pass_over(self, press: Reply) -> "asyncio.Future[WriteResult]":
        """Answer a press without redrawing, and keep its token as a way to this message."""
        result: asyncio.Future[WriteResult] = asyncio.get_running_loop().create_future()
        _overtake(press, result)
        self.add_token(PressRoute(press))
        return result

    def show(self, frame: Frame) -> None:
        """Show a frame if it is newer. If not, try again where a route has opened since."""
        if self._frame is None or frame.version > self._frame.version:
            self._frame = frame
            self._write_soon()
        elif self.is_out_of_reach and self._open_routes():
            self._write_soon()

    def amend(self, frame: Frame) -> None:
        """Write the message again, with this frame unless it already has a later one."""
        if self._frame is None or frame.version >= self._frame.version:
            self._frame = frame
        self._write_soon()

    def write_again(self) -> None:
        """Another process may have written over the message, so send its screen once more.

        It is probably right already. A slow or failed repeat therefore changes nothing that is
        known of it: no clock stops, and nothing is posted in its place.
        """
        self._tasks.start(self._repeat())

    def answer(self, press: Reply, frame: Frame) -> "asyncio.Future[WriteResult]":
        """Answer a press on this message by showing a frame, even one that it already shows.

        If the message has a later frame, the press is only acknowledged.
        """
        result: asyncio.Future[WriteResult] = asyncio.get_running_loop().create_future()
        if press.began_with_a_message:  # Its token may not reach this message: try it last.
            self._tokens.append(PressRoute(press))
        else:
            self.add_token(PressRoute(press))
        self._shown = None  # So that the next write is not skipped for looking the same.
        if self._frame and frame.version < self._frame.version:
            _overtake(press, result)
            self.show(frame)
            return result
        if self._press:
            _overtake(*self._press)
        self._frame, self._press = frame, (press, result)
        self._is_pressed.set()
        self._write_soon()
        return result

    async def delete(self) -> None:
        """Delete the message after any write that is in flight, unless nothing can reach it.

        Raises `Failure` if another try may work.
        """
        self.abandon()
        async with self._in_flight:
            for route in self._open_routes():
                try:
                    return await retry(route.delete, tries=3)
                except Failure as failure:
                    if failure.is_temporary or route is self.channel:
                        raise
                    route.close(failure)
        return None

    def _write_soon(self) -> None:
        self._has_news = True
        if not self.is_writing:
            self._writing_since = clock.now()
            self._has_tried.clear()
            self._tasks.start(self._keep_up())

    async def _keep_up(self) -> None:
        try:
            while self._has_news and self._frame:
                self._has_news = False
                self._is_pressed.clear()
                press, self._press = self._press, None
                self._last_write = WriteResult.REFUSED
                try:
                    self._last_write = await self._deliver(
                        self._frame.build(), is_answer=bool(press)
                    )
                except Exception:
                    log.exception("A screen could not be drawn.")
                if press:
                    press[0].defer()  # In case no route led through the press itself.
                    if not press[1].done():
                        press[1].set_result(self._last_write)
                if self._last_write is WriteResult.SHOWN:
                    self._writing_since = clock.now()
        finally:
            self._writing_since = None
            self._has_tried.set()
        if self.is_out_of_reach:
            self._on_out_of_reach()

    async def _deliver(self, screen: Screen, *, is_answer: bool) -> WriteResult:
        """Try every route until the screen is shown or a newer one comes."""
        if not is_answer and self._shown and components.look_alike(self._shown, screen):
            return WriteResult.SHOWN
        self._shown, tries = None, 0
        while routes := self._open_routes():
            if self._is_abandoned and (tries or not is_answer):
                return WriteResult.OVERTAKEN
            route = _in_rotation(routes, tries)
            tries += 1
            try:
                async with self._in_flight:
                    await route.write(screen)
            except Failure as failure:
                if failure.is_the_content:
                    log.warning("Discord refused a message (%s).", failure)
                    return WriteResult.REFUSED
                if failure.is_temporary:
                    self._failures += 1
                    self._has_tried.set()
                    if await self._is_overtaken_within(failure.pause(self._failures - 1)):
                        return WriteResult.OVERTAKEN
                else:
                    level = logging.INFO if failure.is_expected else logging.WARNING
                    log.log(level, "Discord refused an edit (%s).", failure)
                    route.close(failure)
                    # Discord says the same to a token that was never a way to this message.
                    self.is_deleted |= failure.is_gone and route in (self.channel, self._proven)
            else:
                self._failures, self._shown, self._proven = 0, screen, route
                if route in self._tokens:
                    del self._tokens[self._tokens.index(route) + 1 :]
                return WriteResult.SHOWN
        return WriteResult.OUT_OF_REACH

    async def _repeat(self) -> None:
        for route in self._open_routes():
            async with self._in_flight:
                if self._shown is None or self._is_abandoned:
                    return
                with suppress(Failure):
                    await route.write(self._shown)
                    return

    def _open_routes(self) -> list[Route]:
        routes: list[Route] = [*self._tokens, *([self.channel] if self.channel else [])]
        return [route for route in routes if route.is_open]

    async def _is_overtaken_within(self, seconds: float) -> bool:
        """Wait out a pause. Only a press cuts it short, since that brings a new token."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._is_pressed.wait()
        return self._has_news


def _in_rotation(routes: list[Route], failed_tries: int) -> Route:
    """A route that keeps failing gives the next one a turn, and the first follows the last."""
    turn = failed_tries // _TRIES_A_TURN
    return routes[turn % len(routes)]


def _overtake(press: Reply, result: "asyncio.Future[WriteResult]") -> None:
    press.defer()
    if not result.done():
        result.set_result(WriteResult.OVERTAKEN)
