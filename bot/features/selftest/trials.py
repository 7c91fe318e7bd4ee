"""The checks that need no eyes. Each makes its requests once, and raises if one is refused."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from itertools import cycle, islice

from bot.chat.api import Api, Token
from bot.chat.context import Context
from bot.chat.failures import Failure, retry
from bot.chat.first_answer import Outcome
from bot.chat.presence import PERMISSIONS
from bot.core.markup import mention
from bot.core.screen import Address, note
from bot.features.selftest import screens
from bot.features.selftest.model import Check

_BURST = 8
_PATIENCE = 12  # Seconds for each check, so that all end within two minutes.
_BEFORE, _AFTER = note("Self-test."), note("Self-test: edited.")


@dataclass
class Run:
    """One self-test. It is kept in memory alone."""

    faults: dict[Check, str] = field(default_factory=dict)  # Empty text for a check that passed.
    ping: Address | None = None  # While that message is there.
    timer: asyncio.TimerHandle | None = None  # Deletes the ping if the owner walks away.
    has_begun_trials: bool = False
    tokens: list[Token] = field(default_factory=list)  # Of the interactions before the trials.

    def note(self, check: Check, fault: str) -> None:
        self.faults[check] = self.faults.get(check) or fault


class Fault(Exception):
    """What went wrong, where Discord refused nothing."""


async def attempt(run: Run, check: Check, trial: Callable[[], Awaitable[object]]) -> None:
    try:
        async with asyncio.timeout(_PATIENCE):
            await trial()
    except (Failure, Fault) as fault:
        run.note(check, str(fault)[:150])
    except TimeoutError:
        run.note(check, "no reply")
    else:
        run.note(check, "")


class Trials:
    """They use one press, which has not been answered yet."""

    def __init__(self, api: Api, context: Context, pulse: Callable[[], Awaitable[bool]]) -> None:
        self._api, self._context, self._pulse = api, context, pulse
        self._token = context.reply.token
        self._stored = replace(self._token, interaction=None)  # All that a restart would leave.
        self._private_id: int | None = None
        self._sent: dict[int, Token] = {}  # Each message, with the token that sent it.

    async def make(self, run: Run) -> None:
        trials = {
            Check.DEFERRAL: self._defer,
            Check.PICTURE: self._edit_a_picture_in,
            Check.STORED_EDIT: self._edit_with_a_stored_token,
            Check.STORED_PRESS: self._edit_the_pressed_with_a_stored_token,
            Check.STORED_DELETE: self._delete_with_a_stored_token,
            Check.CHANNEL_EDIT: self._edit_through_the_channel,
            Check.BURST: lambda: self._burst([*run.tokens, self._token]),
            Check.HEARTBEAT: self._heartbeat,
            Check.PERMISSIONS: self._permissions,
            Check.CLEAN_UP: self._clean_up,
            Check.PING: lambda: self._ping(run),
        }
        for check, trial in trials.items():
            await attempt(run, check, trial)

    async def _defer(self) -> None:
        self._context.reply.defer()
        answered = await self._context.reply.answered()
        if answered.outcome is not Outcome.DEFERRED:
            raise Fault(f"it was {answered.outcome}")

    async def _edit_a_picture_in(self) -> None:
        if not self._token.may_attach:
            raise Fault("the bot may not attach files here")
        await self._context.reply.edit(screens.working())
        if refusal := self._token.refused_picture:
            raise refusal

    async def _follow_up(self, token: Token | None = None, *, private: bool) -> int:
        token = token or self._token
        message_id = await self._api.follow_up(token, _BEFORE, private)
        self._sent[message_id] = token
        return message_id

    async def _edit_with_a_stored_token(self) -> None:
        self._private_id = await self._follow_up(private=True)
        await self._api.edit(replace(self._stored), self._private_id, _AFTER)

    async def _edit_the_pressed_with_a_stored_token(self) -> None:
        """Discord promises an edit by id only for a message that the token itself sent."""
        pressed = self._context.reply.pressed
        assert pressed
        await self._api.edit(replace(self._stored), pressed.id, note("Trying the rest…"))

    async def _delete_with_a_stored_token(self) -> None:
        message_id = self._private_id or await self._follow_up(private=True)
        await self._api.delete(replace(self._stored), message_id)
        del self._sent[message_id]

    async def _edit_through_the_channel(self) -> None:
        await self._api.edit_in_channel(self._here(await self._follow_up(private=False)), _AFTER)

    async def _burst(self, tokens: list[Token]) -> None:
        """discord.py sends one request at a time for each token, so this takes several tokens."""
        in_turn = islice(cycle(token for token in tokens if token.is_alive), _BURST)
        sending = (self._follow_up(token, private=True) for token in in_turn)
        results = await asyncio.gather(*sending, return_exceptions=True)
        if refusals := [result for result in results if isinstance(result, BaseException)]:
            raise Fault(f"{len(refusals)} of {_BURST} failed ({refusals[0]})")

    async def _heartbeat(self) -> None:
        if not await self._pulse():
            raise Fault("it was not answered")

    async def _permissions(self) -> None:
        lacking = PERMISSIONS & ~self._context.interaction.app_permissions
        if names := [name.replace("_", " ") for name, is_lacking in lacking if is_lacking]:
            raise Fault(f"it lacks {', '.join(names)}")

    async def _clean_up(self) -> None:
        async def delete(message_id: int) -> None:
            await retry(lambda: self._api.delete(self._sent[message_id], message_id), tries=4)

        for result in await asyncio.gather(*map(delete, self._sent), return_exceptions=True):
            if result:
                raise result

    async def _ping(self, run: Run) -> None:
        visit = self._context.visit
        ping = note(f"Self-test: {mention(visit.user_id)}", ping=visit.user_id)
        posted = await self._api.post_in_channel(visit.channel_id, ping, secrets.token_hex(8))
        run.ping = self._here(posted)

    def _here(self, message_id: int) -> Address:
        return Address(self._context.visit.place_id, self._context.visit.channel_id, message_id)
