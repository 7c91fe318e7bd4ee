"""Where our own commands and presses come in: the limits, the handlers, and the answer to errors.

Any other cog's interactions are left to discord.py.
"""

import asyncio
import gc
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

import discord

from bot.chat.api import Api
from bot.chat.components import REDRAW_MARK
from bot.chat.context import Context, Unreadable, read_context
from bot.chat.first_answer import WINDOW, Outcome
from bot.chat.reply import Reply
from bot.chat.senders import Sealer, Sender
from bot.chat.tasks import Tasks
from bot.core.denials import Denial, Denied
from bot.core.metrics import Metrics
from bot.core.press import NAME, Press, UnknownButton, split
from bot.language import Language, language_for

BURST, PER_SECOND = 60, 2


class Limiter:
    """A token bucket per member. A bucket that has filled up again is dropped."""

    def __init__(self) -> None:
        self._full_at: dict[int, float] = {}  # In order of last use.

    def allows(self, user_id: int, now: float) -> bool:
        while self._full_at and self._full_at[oldest := next(iter(self._full_at))] <= now:
            del self._full_at[oldest]
        full_at = max(self._full_at.get(user_id, now), now) + 1 / PER_SECOND
        if full_at - now > BURST / PER_SECOND:
            return False
        self._full_at.pop(user_id, None)
        self._full_at[user_id] = full_at
        return True


P = TypeVar("P", bound=Press)
Handler = Callable[[Context, P], Awaitable[None]]
Explain = Callable[[Exception, Language, str], str]  # The string names the request, for the log.

PUBLIC = {"is_public": True}  # The `extras` of a command whose answer is usually public.
CROWD = 100  # With more than this unanswered, each is acknowledged before any work is done on it.
MOST_IN_HAND = 4000
_TOO_SOON = timedelta(seconds=1)  # Nobody reads a new board and chooses a move in this time.


class TooFast(Exception):
    """The member is over their limit."""


class Overloaded(Exception):
    """Too many requests are being handled, or Discord has blocked the bot's answers for now."""


class Dropped(Exception):
    """The request is not to be handled, and needs no answer."""


class Router:
    """Sends each press to its handler.

    We avoid discord.py's views, which ignore a press on a button that has since been removed, and
    hide errors.
    """

    def __init__(
        self,
        api: Api,
        sealer: Sealer,
        tasks: Tasks,
        metrics: Metrics,
        has_bot: Callable[[int], bool],
        explain: Explain,
        wait_for_turn: Callable[[Reply], Awaitable[None]],
    ) -> None:
        self.in_hand = 0
        self._api, self._tasks, self._metrics, self._has_bot = api, tasks, metrics, has_bot
        self._sealer, self._explain, self._wait_for_turn = sealer, explain, wait_for_turn
        self._handlers: dict[str, tuple[type[Press], Handler[Any]]] = {}
        self._families: set[str] = set()  # What our ids begin with, such as "duel.".
        self.switched_off: tuple[str, ...] = ()  # What the ids of features that are off begin with.
        self._limiter = Limiter()
        self._unanswered = 0
        self._crowd_is_answered = asyncio.Event()

    def add(self, kind: type[P], handler: Handler[P]) -> None:
        if not re.fullmatch(NAME, kind.name) or kind.name in self._handlers:
            raise ValueError(f"{kind.__name__} needs a name of its own, of a-z and dots.")
        self._handlers[kind.name] = (kind, handler)
        self._families.add(_family(kind.name))

    def remove(self, kind: type[Press]) -> None:
        del self._handlers[kind.name]

    def hear_press(self, interaction: discord.Interaction) -> None:
        """Handle a button, a choice or a form, if its id is one of ours."""
        data: Mapping[str, Any] = interaction.data or {}
        custom_id = str(data.get("custom_id")).partition(REDRAW_MARK)[0]
        if re.fullmatch(r"menu:\d+", custom_id):  # A menu's choices are ids too.
            custom_id = next(iter(data.get("values") or ()), "")
        if _family(custom_id) in self._families or custom_id.startswith(self.switched_off):
            self._tasks.start(self._press(interaction, custom_id))

    async def admit_command(self, interaction: discord.Interaction) -> bool:
        """Decide whether one of our own commands may run.

        The library runs the command in the task that called this, so the reply is finished when
        that task ends.
        """
        task, name = asyncio.current_task(), _command_name(interaction)
        assert task
        reply = self._begin(interaction, private=_seems_private(interaction))
        self._tasks.start(self._finish_after(task, reply))
        try:
            interaction.extras["context"] = await self._admit(interaction, reply)
        except Exception as error:
            await self.refuse(interaction, error, name)
            return False
        return True

    async def refuse(
        self, interaction: discord.Interaction, error: Exception, request: str = ""
    ) -> None:
        """Answer an error privately."""
        if "reply" not in interaction.extras:  # It failed before it reached us.
            reply = self._begin(interaction)
            try:
                await self._wait_for_turn(reply)
            except Exception as earlier:
                error = earlier
            await self.refuse(interaction, error, request)
            await self._finish(reply)
        elif not isinstance(error, Dropped):
            lang = language_for(interaction.locale.value or "en")
            text = self._explain(error, lang, request or _command_name(interaction))
            await interaction.extras["reply"].tell(text)

    async def _press(self, interaction: discord.Interaction, custom_id: str) -> None:
        reply = self._begin(interaction)
        try:
            context = await self._admit(interaction, reply)
            if reply.pressed is None and interaction.type is discord.InteractionType.component:
                raise Unreadable("a press has no message")
            name, numbers = split(custom_id)
            if name not in self._handlers:
                is_off = name.startswith(self.switched_off)
                raise Denied(Denial.SWITCHED_OFF) if is_off else UnknownButton
            kind, handler = self._handlers[name]
            if not (kind.is_move and _is_second_tap(interaction)):
                await handler(context, kind.of(numbers))
        except Exception as error:
            await self.refuse(interaction, error, custom_id)
        await self._finish(reply)

    def _begin(self, interaction: discord.Interaction, *, private: bool = True) -> Reply:
        """Start the automatic deferral. `private` is the best guess for its audience."""
        reply = interaction.extras["reply"] = Reply(self._api, interaction, self._note_answer)
        reply.expects_private = private
        self._unanswered += 1
        self.in_hand += 1
        return reply

    async def _admit(self, interaction: discord.Interaction, reply: Reply) -> Context:
        await self._wait_for_turn(reply)
        context = self._sealable(read_context(interaction, reply, self._has_bot))
        reply.expects_private |= context.visit.is_muted
        if self.in_hand > MOST_IN_HAND or self._api.is_paused:
            raise Overloaded
        if not self._limiter.allows(context.visit.user_id, context.visit.now):
            raise TooFast
        if self._unanswered > CROWD:
            reply.defer()
            await self._let_the_crowd_be_answered()
        return context

    async def _finish_after(self, command: "asyncio.Task[Any]", reply: Reply) -> None:
        await asyncio.wait([command])
        await self._finish(reply)

    async def _finish(self, reply: Reply) -> None:
        self.in_hand -= 1
        reply.defer()  # Whatever happened, Discord must not report a failure.
        await reply.finish()

    def _sealable(self, context: Context) -> Context:
        """Let the service store a press's token, without ever seeing it."""
        visit, pressed = context.visit, context.reply.pressed
        if pressed is None:
            return context
        sender = Sender.of(visit, context.reply)
        seal = partial(self._sealer.seal, sender, pressed.id, pressed.is_private)
        return replace(context, visit=replace(visit, seal_token=seal))

    async def _let_the_crowd_be_answered(self) -> None:
        """Wait until the backlog of unanswered requests shrinks.

        Garbage collection is off meanwhile, as it would take a third of the time.
        """
        self._crowd_is_answered.clear()
        gc.disable()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(WINDOW):
                    await self._crowd_is_answered.wait()
        finally:
            gc.enable()

    def _note_answer(self, outcome: Outcome, seconds: float) -> None:
        self._metrics.note_answer(outcome, seconds)
        self._unanswered -= 1
        if self._unanswered <= CROWD // 2:
            self._crowd_is_answered.set()


def _is_second_tap(interaction: discord.Interaction) -> bool:
    """Whether the press came in the message's first second.

    If so, it is probably a double tap on the button that was there before.
    """
    message = interaction.message
    return message is not None and interaction.created_at - message.created_at < _TOO_SOON


def _family(custom_id: str) -> str:
    """A name up to and with its first dot, or else all of it."""
    return re.split(r"(?<=\.)|:", custom_id, maxsplit=1)[0]


def _command_name(interaction: discord.Interaction) -> str:
    data: Mapping[str, Any] = interaction.data or {}
    return str(data.get("name"))


def _seems_private(interaction: discord.Interaction) -> bool:
    if (asked := interaction.namespace.private) is not None:
        return bool(asked)
    return interaction.command is None or interaction.command.extras != PUBLIC
