"""Answering one interaction, whatever Discord and the clock do."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import aiohttp
import discord

from bot.ui.delivery import Files, Layout, deliver
from bot.ui.screen import Screen, note

log = logging.getLogger(__name__)
TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)
TOKEN_LIFE = 14.5 * 60
_DEFER_AFTER, _DEADLINE, _RETRY_AFTER = 1.8, 3, 0.5
_UNKNOWN_INTERACTION, _ALREADY_ANSWERED = 10062, 40060
_NOT_SHOWN = (
    "I couldn't update that message, but nothing is lost. "
    "Use the same command again to bring it back."
)


def now() -> int:
    """The time in Unix seconds, by discord.py's clock."""
    return int(discord.utils.utcnow().timestamp())


def describe(error: BaseException) -> str:
    """An error in a few words: never a page of HTML, nor an address with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}" + (f", code {error.code}" if error.code else "")
    if isinstance(error, discord.ConnectionClosed):
        return f"close code {error.code}"
    return type(error).__name__


def _age(interaction: discord.Interaction) -> float:
    return (discord.utils.utcnow() - interaction.created_at).total_seconds()


def _may_attach(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files


@dataclass(frozen=True)
class Posted:
    """A message that an interaction's token can reach for 15 minutes. It is never stored."""

    interaction: discord.Interaction
    id: int
    is_followup: bool = False

    @property
    def is_alive(self) -> bool:
        return _age(self.interaction) < TOKEN_LIFE

    async def edit(self, screen: Screen) -> None:
        async def post(view: Layout, files: Files) -> None:
            if self.is_followup:
                await self.interaction.followup.edit_message(self.id, view=view, attachments=files)
            else:
                await self.interaction.edit_original_response(view=view, attachments=files)

        await deliver(screen, post, _may_attach(self.interaction))

    async def whisper(self, screen: Screen) -> "Posted":
        """Send a private message to the member whose interaction this was."""

        async def post(view: Layout, files: Files) -> discord.WebhookMessage:
            return await self.interaction.followup.send(
                view=view, files=files, ephemeral=True, wait=True
            )

        message = await deliver(screen, post, _may_attach(self.interaction))
        return Posted(self.interaction, message.id, is_followup=True)

    async def delete(self) -> None:
        with suppress(*TROUBLE):
            if self.is_followup:
                await self.interaction.followup.delete_message(self.id)
            else:
                await self.interaction.delete_original_response()


class Reply:
    """Shows screens for one interaction. If none is ready in time, it defers."""

    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        self.guild_id = interaction.guild_id or 0
        self.beaten = False  # Another process answered first, so this one stays silent.
        self._private = private
        self._thinking = False
        self._turn = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER, self._running_late)

    def close(self) -> None:
        self._timer.cancel()

    async def send(
        self, screen: Screen, *, private: bool | None = None, ping: int | None = None
    ) -> Posted | None:
        """Show a new message. None means that it was not shown by this process."""
        hidden = self._private if private is None else private

        async def post(view: Layout, files: Files) -> Posted:
            async with self._turn:
                return await self._post(view, files, hidden, ping)

        def attempt() -> Awaitable[Posted]:
            return deliver(screen, post, _may_attach(self.interaction))

        return await self._first_of(attempt, attempt)

    async def tell(self, text: str) -> None:
        """A private line of text."""
        await self.send(note(text), private=True)

    async def edit(self, screen: Screen) -> Posted | None:
        """Redraw the message whose button was pressed."""
        interaction, message = self.interaction, self.interaction.message
        assert message
        posted = Posted(interaction, message.id)

        async def post(view: Layout, files: Files) -> None:
            async with self._turn:
                if interaction.response.is_done():
                    await interaction.edit_original_response(view=view, attachments=files)
                else:
                    await interaction.response.edit_message(view=view, attachments=files)

        async def by_token() -> Posted:
            await deliver(screen, post, _may_attach(interaction))
            return posted

        async def by_channel() -> Posted:
            await deliver(
                screen, lambda v, f: message.edit(view=v, attachments=f), _may_attach(interaction)
            )
            return posted

        routes = [by_token, by_token] + ([] if message.flags.ephemeral else [by_channel])
        if not (shown := await self._first_of(*routes)):
            await self.tell(_NOT_SHOWN)
        return shown

    async def _first_of(self, *routes: Callable[[], Awaitable[Posted]]) -> Posted | None:
        for number, route in enumerate(routes):
            if number == 1 and not self.beaten:
                await asyncio.sleep(_RETRY_AFTER)
                await self._defer()
            if self.beaten:
                break
            try:
                return await route()
            except TROUBLE as error:
                await self._note(error)
                if number == len(routes) - 1 and not self.beaten:
                    log.warning("Discord did not take an answer (%s).", describe(error))
        return None

    async def _note(self, error: BaseException) -> None:
        code = getattr(error, "code", None)
        in_time = _age(self.interaction) < _DEADLINE
        if code == _ALREADY_ANSWERED or (code == _UNKNOWN_INTERACTION and in_time):
            self.beaten = True
        elif code == _UNKNOWN_INTERACTION:
            # Too late, or too late and beaten? Only an answered interaction has a message.
            with suppress(*TROUBLE):
                self.beaten = bool(await self.interaction.original_response())

    async def _post(self, view: Layout, files: Files, private: bool, ping: int | None) -> Posted:
        interaction = self.interaction
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(ping)] if ping else False
        if not interaction.response.is_done():
            sent = await interaction.response.send_message(
                view=view, files=files, ephemeral=private, allowed_mentions=mentions
            )
            return Posted(interaction, sent.message_id or 0)
        if self._thinking and private == self._private and not ping:
            edited = await interaction.edit_original_response(view=view, attachments=files)
            self._thinking = False
            return Posted(interaction, edited.id)
        if self._thinking:
            # Deferring fixed who sees the placeholder, and an edit never pings. Discord would
            # turn a follow-up into an edit of it too, so it is filled first and removed after.
            await interaction.edit_original_response(content="…")
        message = await interaction.followup.send(
            view=view, files=files, ephemeral=private, allowed_mentions=mentions, wait=True
        )
        if self._thinking:
            self._thinking = False
            await Posted(interaction, 0).delete()
        return Posted(interaction, message.id, is_followup=True)

    def _running_late(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._turn:
            if self.beaten or self.interaction.response.is_done():
                return
            is_command = self.interaction.message is None
            try:
                await self.interaction.response.defer(ephemeral=self._private, thinking=is_command)
            except TROUBLE as error:
                await self._note(error)
            else:
                self._thinking = is_command
