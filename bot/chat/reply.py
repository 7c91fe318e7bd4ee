"""Everything that is said in answer to one interaction."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.chat import clock
from bot.chat.api import Api, Token
from bot.chat.failures import Failure, retry
from bot.chat.first_answer import WINDOW, Answer, Answered, FirstAnswer, Outcome
from bot.core.screen import Form, Screen, note

log = logging.getLogger(__name__)
DEFER_AFTER = 1.8
_ABANDONED_AFTER = 15  # Seconds. By then, a process that owns a placeholder has filled it.


@dataclass(frozen=True, slots=True)
class Pressed:
    """The message whose button was pressed."""

    id: int
    is_private: bool


@dataclass(frozen=True, slots=True)
class Sent:
    """A new message."""

    id: int
    is_original: bool = False  # It is the interaction's original response, and not a follow-up.

    @property
    def name(self) -> int | None:
        """The `message_id` to pass to `Api`, for which None means the original response."""
        return None if self.is_original else self.id


class Reply:
    """Shows screens for one interaction. If none is ready in time, it defers."""

    def __init__(
        self,
        api: Api,
        interaction: discord.Interaction,
        on_answer: Callable[[Outcome, float], None],
    ) -> None:
        loop = asyncio.get_running_loop()
        self.api, self.token, self._interaction = api, Token.of(interaction), interaction
        message = interaction.message
        self.pressed = Pressed(message.id, is_private(message)) if message else None
        self.expects_private = True  # What a deferred command's placeholder is.
        self.may_have_posted = False  # A message that was not confirmed may be there even so.
        self._on_answer = on_answer
        self._heard_at = loop.time()
        self._created_at = self._heard_at - _age(interaction)
        self._answered: asyncio.Future[Answered] = loop.create_future()
        self._answering: asyncio.Task[None] | None = None  # The loop holds a task only weakly.
        self._kind: Answer | None = None
        self._placeholder_is_private: bool | None = None  # Set while it says "thinking".
        self._timer = loop.call_at(self._created_at + DEFER_AFTER, self.defer)

    @property
    def began_with_a_message(self) -> bool:
        """Whether the first answer was a new message.

        If so, Discord does not promise that this token can edit the message that was pressed.
        """
        return self._kind is Answer.NEW_MESSAGE

    def defer(self) -> None:
        """Begin the smallest first answer, unless one is begun."""
        if self._kind is None and self.pressed:
            self._begin(Answer.UPDATE)
        elif self._kind is None:
            self._begin(Answer.NEW_MESSAGE, private=self.expects_private)

    async def defer_at(self, seconds: float) -> bool:
        """Defer only once the interaction is that old. True if no other process is answering it."""
        if self._kind is None:
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_at(self._created_at + seconds, self.defer)
        answered = await self.answered()
        if answered.outcome is Outcome.DEFERRED and (
            answered.is_sure or await self._is_left_thinking()
        ):
            return True
        self._placeholder_is_private = None  # Any placeholder may be someone else's.
        return False

    async def answered(self) -> Answered:
        return await asyncio.shield(self._answered)

    async def edit(self, screen: Screen) -> None:
        """Redraw the pressed message, or raise `Failure`."""
        assert self.pressed
        is_first = self._kind is None
        if is_first:
            self._begin(Answer.UPDATE, screen)
            if (await self.answered()).outcome is Outcome.SHOWN:
                return
        name = None if await self.reaches_pressed_as_original() else self.pressed.id
        await self.api.edit(self.token, name, screen)

    async def reaches_pressed_as_original(self) -> bool:
        """Whether editing the original response edits the pressed message.

        That holds only if this process sent the first answer, and sent it as an update.
        """
        outcome = (await self.answered()).outcome
        return self._kind is Answer.UPDATE and outcome is not Outcome.ELSEWHERE

    async def send(self, screen: Screen, *, private: bool) -> Sent | None:
        """Show a new message. None means that Discord did not confirm it."""
        is_first = self._kind is None
        if is_first:
            self._begin(Answer.NEW_MESSAGE, screen, private)
        answered = await self.answered()
        if is_first and answered.message_id:
            return Sent(answered.message_id, is_original=True)
        if answered.outcome in (Outcome.ELSEWHERE, Outcome.EXPIRED):
            self.may_have_posted = answered.outcome is Outcome.ELSEWHERE
            return None
        if self._placeholder_is_private is None:
            return await self.follow_up(screen, private=private)
        return await self._replace_placeholder(screen, private)

    async def ask(self, form: Form) -> bool:
        """Whether the form was shown. It can only be a first answer."""
        if self._kind is not None:
            return False
        self._begin(Answer.FORM if self.pressed else Answer.NEW_MESSAGE, form, private=True)
        return (await self.answered()).outcome is Outcome.SHOWN

    async def tell(self, text: str) -> None:
        """A private line of text."""
        await self.send(note(text), private=True)

    async def follow_up(self, screen: Screen, *, private: bool) -> Sent | None:
        """Add a message after the first answer.

        A follow-up has no nonce, so a public one is never repeated on a mere doubt.
        """
        try:
            message_id = await retry(
                lambda: self.api.follow_up(self.token, screen, private),
                is_repeatable=private,
            )
        except Failure as failure:
            _log_lost(failure)
            self.may_have_posted = failure.may_have_applied
            return None
        return Sent(message_id)

    async def delete(self, name: int | None) -> bool:
        """Whether the message could be deleted."""
        try:
            await retry(lambda: self.api.delete(self.token, name))
        except Failure:
            return False
        return True

    async def finish(self) -> None:
        """Nothing more will be shown, so a placeholder must not be left thinking."""
        await self.answered()
        if self._placeholder_is_private is not None:
            self._placeholder_is_private = None
            await self.delete(None)

    async def _is_left_thinking(self) -> bool:
        """A placeholder whose sender is in doubt is ours if nobody else fills it."""
        if self._placeholder_is_private is None:
            return False
        await asyncio.sleep(_ABANDONED_AFTER)
        try:
            flags = (await retry(lambda: self.api.original_afresh(self.token))).flags
        except Failure:
            return False
        self._placeholder_is_private = flags.ephemeral
        return flags.loading

    async def _replace_placeholder(self, screen: Screen, private: bool) -> Sent | None:
        # Deferring fixed who sees the placeholder, and an edit never pings, so some screens must go
        # in a follow-up. Discord would treat that as an edit while the placeholder says "thinking".
        # So the placeholder first gets a dummy text, and is deleted after the follow-up.
        fits = private == self._placeholder_is_private and not screen.pings
        filling = screen if fits else note("…")
        try:
            message_id = await retry(lambda: self.api.edit(self.token, None, filling))
        except Failure as failure:
            _log_lost(failure)
            return None
        self._placeholder_is_private = None
        if fits:
            return Sent(message_id, is_original=True)
        sent = await self.follow_up(screen, private=private)
        await self.delete(None)
        return sent

    def _begin(
        self,
        kind: Answer,
        screen: Screen | Form | None = None,
        private: bool = False,
    ) -> None:
        self._kind = kind
        self._timer.cancel()
        pressed_id = self.pressed.id if self.pressed else None
        first = FirstAnswer(
            self.api,
            self._interaction,
            self.token,
            self._created_at,
            self._heard_at,
            pressed_id,
            kind,
            private,
        )
        self._answering = asyncio.create_task(self._answer(first, screen))

    async def _answer(self, first: FirstAnswer, screen: Screen | Form | None) -> None:
        try:
            answered = await first.give(screen)
        except Exception:  # The caller meets the same bug when it edits, and reports it then.
            log.debug("A screen could not be sent.", exc_info=True)
            answered = await first.give(None)
        if answered.outcome is Outcome.DEFERRED and first.kind is Answer.NEW_MESSAGE:
            self._placeholder_is_private = first.private
        self._answering = None
        self._answered.set_result(answered)
        self._on_answer(answered.outcome, asyncio.get_running_loop().time() - self._created_at)


def is_private(message: discord.Message) -> bool:
    return bool(message.flags.value) and message.flags.ephemeral  # The flags may come as null.


def _age(interaction: discord.Interaction) -> float:
    """The interaction's age in seconds.

    An age over Discord's three seconds most likely comes from a wrong clock, so it counts as 0.
    """
    clock.note_id(interaction.id)
    age = clock.age_of(interaction.id)
    return age if 0 < age < WINDOW else 0


def _log_lost(failure: Failure) -> None:
    level = logging.INFO if failure.kills_token else logging.WARNING
    log.log(level, "Discord did not take a message (%s).", failure)
