"""Getting Discord to accept an interaction's one first answer within its three seconds."""

import asyncio
import logging
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

import discord

from bot.chat import clock
from bot.chat.api import Api, Token
from bot.chat.failures import ALREADY_ANSWERED, Failure, retry
from bot.core.screen import Form, Screen

log = logging.getLogger(__name__)
WINDOW = 3.0
_LAST_CALL = 2.2  # A whole answer that is unconfirmed by now gives way to a deferral.
_LEAST_WAIT, _PAUSE, _MOST_DEFERRALS = 0.7, 0.1, 6
_LEAST_FOR_A_DEFERRAL = 0.3


class Answer(Enum):
    NEW_MESSAGE = auto()
    UPDATE = auto()
    FORM = auto()


class Outcome(StrEnum):
    SHOWN = "shown"
    DEFERRED = "deferred"
    ELSEWHERE = "elsewhere"  # It already had an answer, which was not ours.
    EXPIRED = "expired"


@dataclass(frozen=True)
class Answered:
    outcome: Outcome
    message_id: int | None = None  # Of a new message that was shown.
    is_sure: bool = True  # False if Discord did not confirm the try, but something is there.


@dataclass
class FirstAnswer:
    """Tries the whole answer once, and after that the matching deferral, which is small.

    The two leave the same message to edit, so it does not matter which one Discord took.
    """

    api: Api
    interaction: discord.Interaction
    token: Token
    created_at: float  # By the event loop's clock.
    heard_at: float
    pressed_id: int | None
    kind: Answer
    private: bool
    is_in_doubt: bool = False  # A try may have been applied without our hearing of it.

    async def give(self, screen: Screen | Form | None) -> Answered:
        if self.interaction.response.is_done():  # A handler has used the interaction itself.
            return Answered(Outcome.SHOWN)
        try:
            return await self._give(screen)
        except Failure as failure:
            if self.is_in_doubt:
                return await self._find_out()
            # No token expires this early, so "unknown interaction" means another process answered.
            is_early = clock.age_of(self.interaction.id) < WINDOW
            if failure.code == ALREADY_ANSWERED or (failure.kills_token and is_early):
                return Answered(Outcome.ELSEWHERE)
            if not (failure.kills_token or self.api.is_paused):
                log.warning("Discord took no answer (%s).", failure)
            return self._expired()

    async def _give(self, screen: Screen | Form | None) -> Answered:
        if screen is not None:
            try:
                return await self._show(screen)
            except Failure as failure:
                if failure.kills_token or failure.code == ALREADY_ANSWERED:
                    raise
                await self._recover_from(failure)
        for _ in range(_MOST_DEFERRALS - 1):
            try:
                return await self._defer()
            except Failure as failure:
                self.is_in_doubt |= failure.may_have_applied
                if not failure.is_temporary or self._since(self.heard_at) > WINDOW:
                    raise
                await self._recover_from(failure)
        return await self._defer()

    async def _show(self, screen: Screen | Form) -> Answered:
        if isinstance(screen, Form):
            await self.api.answer_with_form(self.interaction, screen)
            return Answered(Outcome.SHOWN)
        deadline = max(_LAST_CALL - self._since(self.created_at), _LEAST_WAIT)
        if self.kind is Answer.UPDATE:
            await self.api.answer_with_edit(self.interaction, screen, deadline)
            return Answered(Outcome.SHOWN)
        sent = await self.api.answer_with_message(self.interaction, screen, self.private, deadline)
        if sent:
            return Answered(Outcome.SHOWN, sent)
        return await self._find_out()

    async def _defer(self) -> Answered:
        """A try gets half of the time that is left, so one that hangs leaves room for more."""
        share = (WINDOW - self._since(self.created_at)) / 2
        seconds = share if share >= _LEAST_FOR_A_DEFERRAL else None
        thinking = self.kind is Answer.NEW_MESSAGE
        await self.api.defer(self.interaction, thinking, self.private, seconds)
        return Answered(Outcome.DEFERRED)

    async def _recover_from(self, failure: Failure) -> None:
        """A rate limit is waited out, but not so long that the answer would surely be late."""
        self.is_in_doubt |= failure.may_have_applied
        if self.api.is_paused:
            raise failure
        if failure.status == 429:
            time_left = _LAST_CALL - self._since(self.created_at)
            await asyncio.sleep(
                min(max(failure.retry_after, 3 * _PAUSE), max(time_left, 4 * _PAUSE))
            )
        elif failure.status is not None:
            await asyncio.sleep(_PAUSE)

    async def _find_out(self) -> Answered:
        """Learn what our own unconfirmed try left behind."""
        if self.kind is not Answer.NEW_MESSAGE:
            return Answered(Outcome.DEFERRED, is_sure=False)  # The edit that follows decides.
        try:
            original = await retry(lambda: self.api.original(self.token))
        except Failure:
            return self._expired()
        message_id, flags = original.id, original.flags
        if message_id == self.pressed_id or (self.private and not flags.ephemeral):
            return Answered(Outcome.ELSEWHERE)
        if flags.loading:
            return Answered(Outcome.DEFERRED, is_sure=False)
        return Answered(Outcome.SHOWN, message_id)

    def _expired(self) -> Answered:
        self.token.is_dead = True
        return Answered(Outcome.EXPIRED)

    def _since(self, moment: float) -> float:
        return asyncio.get_running_loop().time() - moment
