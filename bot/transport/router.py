"""Where every command and press comes in: the limits, the handlers, and the answer to errors."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from bot.figures import Figures
from bot.transport import context as reading
from bot.transport.components import Json
from bot.transport.context import Context, Unreadable
from bot.transport.first_answer import WINDOW, Outcome
from bot.transport.limiter import Limiter
from bot.transport.press import NAME, Press, UnknownButton, split
from bot.transport.reply import Reply
from bot.transport.rest import Rest
from bot.transport.senders import Sealer, Sender
from bot.transport.tasks import Tasks

P = TypeVar("P", bound=Press)
Handler = Callable[[Context, P], Awaitable[None]]
Work = Callable[[Context], Awaitable[None]]
Explain = Callable[[Exception, Context, str], str]  # The string names the request, for the log.
CROWD = 100  # With more than this unanswered, each is acknowledged before any work is done on it.
MOST_IN_HAND = 4000


class TooFast(Exception):
    """The member is over their limit."""


class Overloaded(Exception):
    """The bot has as much in hand as it can hold, or may send nothing for now."""


class Router:
    """discord.py's own views drop a press whose id has left the message, and hide errors."""

    def __init__(
        self,
        rest: Rest,
        sealer: Sealer,
        tasks: Tasks,
        figures: Figures,
        has_bot: Callable[[int], bool],
    ) -> None:
        self.explain: Explain = lambda error, *_: type(error).__name__
        self.in_hand = 0
        self._rest, self._tasks, self._figures, self._has_bot = rest, tasks, figures, has_bot
        self._sealer = sealer
        self._handlers: dict[str, tuple[type[Press], Handler[Any]]] = {}
        self._limiter = Limiter()
        self._unanswered = 0
        self._crowd_is_answered = asyncio.Event()

    def on(self, kind: type[P], handler: Handler[P]) -> None:
        if not re.fullmatch(NAME, kind.name) or kind.name in self._handlers:
            raise ValueError(f"{kind.__name__} needs a name of its own, of a-z and dots.")
        self._handlers[kind.name] = (kind, handler)

    def hear_press(self, data: Json) -> None:
        press = data.get("data") or {}
        # A menu's choices are ids too.
        custom_id = str(next(iter(press.get("values") or ()), press.get("custom_id")))

        async def work(context: Context) -> None:
            if context.reply.pressed is None:
                raise Unreadable("a press has no message")
            name, numbers = split(custom_id)
            if name not in self._handlers:
                raise UnknownButton
            kind, handler = self._handlers[name]
            await handler(context, kind.of(numbers))

        self.hear(data, custom_id, work)

    def hear_unknown(self, data: Json) -> None:
        """Answer a kind of interaction that the bot never asks for."""
        self.hear(data, "", partial(_refuse, Unreadable(f"its type is {data.get('type')}")))

    def hear(self, data: Json, request: str, work: Work, *, private: bool = True) -> None:
        """Start on an interaction. `private` is the best guess for a deferral's audience."""
        token, pressed = reading.read_token(data), reading.read_pressed(data)
        reply = Reply(self._rest, token, pressed, self._note_answer)
        reply.expects_private = private
        self._unanswered += 1
        try:
            context = self._sealable(reading.read_context(data, reply, self._has_bot))
        except Unreadable as error:
            context, work = reading.context_of_nobody(data, reply), partial(_refuse, error)
        self._tasks.start(self._handle(context, request, work))

    def _sealable(self, context: Context) -> Context:
        """Let the service store a press's token, without ever seeing it."""
        visit, pressed = context.visit, context.reply.pressed
        if pressed is None:
            return context
        sender = Sender.of(visit, context.reply)
        seal = partial(self._sealer.seal, sender, pressed.id, pressed.is_private)
        return replace(context, visit=replace(visit, seal_token=seal))

    async def _handle(self, context: Context, request: str, work: Work) -> None:
        reply = context.reply
        self.in_hand += 1
        try:
            if self.in_hand > MOST_IN_HAND or self._rest.is_paused:
                raise Overloaded
            if not self._limiter.allows(context.visit.user_id, context.visit.now):
                raise TooFast
            if self._unanswered > CROWD:
                reply.defer()
                await self._let_the_crowd_be_answered()
            await work(context)
        except Exception as error:
            await reply.tell(self.explain(error, context, request))
        finally:
            self.in_hand -= 1
            reply.defer()  # Whatever happened, Discord must not report a failure.
        await reply.finish()

    async def _let_the_crowd_be_answered(self) -> None:
        self._crowd_is_answered.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(WINDOW):
                await self._crowd_is_answered.wait()

    def _note_answer(self, outcome: Outcome, seconds: float) -> None:
        self._figures.note_answer(outcome, seconds)
        self._unanswered -= 1
        if self._unanswered <= CROWD // 2:
            self._crowd_is_answered.set()


async def _refuse(error: Exception, _: Context) -> None:
    raise error
