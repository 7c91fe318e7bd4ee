"""What the bot asks of Discord, through discord.py.

A call that fails raises `Failure`, and its caller decides whether to try again. Only a rate limit
is waited out by the library.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord

from bot.chat import clock, components, watch
from bot.chat.failures import THREAD_IS_ARCHIVED, UNKNOWN_INTERACTION, Failure
from bot.chat.tasks import Tasks
from bot.core.metrics import Metrics
from bot.core.screen import GOLD, Address, Form, Screen

log = logging.getLogger(__name__)

T = TypeVar("T")
TOKEN_LIFE = 14 * 60 + 30
_DRAWING = ThreadPoolExecutor(1, "pictures")  # One thread: the fonts are not safe to share.
_ROLE_REASON = "The monthly champion"  # For the server's audit log.


@dataclass(slots=True)
class Token:
    """An interaction's right to post and edit."""

    application_id: int
    interaction_id: int
    secret: str = field(repr=False)
    expires_at: float
    may_attach: bool
    interaction: discord.Interaction | None = None  # None for a token that was stored.
    is_dead: bool = False  # Discord has said so.
    refused_picture: Failure | None = None  # The latest, for the self-test to report.

    @staticmethod
    def of(interaction: discord.Interaction) -> "Token":
        """The host's clock may be wrong, so the token's life is counted from when it arrived."""
        return Token(
            interaction.application_id,
            interaction.id,
            interaction.token,
            expires_at=clock.now() + TOKEN_LIFE,
            may_attach=not interaction.guild_id or interaction.app_permissions.attach_files,
            interaction=interaction,
        )

    @property
    def is_alive(self) -> bool:
        return not self.is_dead and clock.now() < self.expires_at


class Api:
    """Where a method takes a message's id, None means the interaction's original response."""

    def __init__(
        self, client: discord.Client, seen: watch.Watch, metrics: Metrics, tasks: Tasks
    ) -> None:
        self._client, self._watch, self._metrics, self._tasks = client, seen, metrics, tasks
        self.refused_picture: Failure | None = None  # The latest, for the doctor to report.
        # Each request holds its pictures in memory, so only so many run. First answers never wait.
        self._token_requests = asyncio.Semaphore(160)
        self._channel_requests = asyncio.Semaphore(40)

    @property
    def taken_at(self) -> int:
        """When Discord last answered any request with a success."""
        return self._watch.taken_at

    @property
    def is_paused(self) -> bool:
        """Whether Discord has blocked the host's IP address, so that every request is withheld."""
        return self._watch.is_paused

    async def answer_with_message(
        self, interaction: discord.Interaction, screen: Screen, private: bool, seconds: float
    ) -> int | None:
        send = partial(interaction.response.send_message, ephemeral=private)
        answer = await self._show(send, "files", screen, Token.of(interaction), seconds)
        return answer.message_id

    async def answer_with_edit(
        self, interaction: discord.Interaction, screen: Screen, seconds: float
    ) -> None:
        edit = interaction.response.edit_message
        await self._show(edit, "attachments", screen, Token.of(interaction), seconds)

    async def answer_with_form(self, interaction: discord.Interaction, form: Form) -> None:
        await self._call(partial(interaction.response.send_modal, components.modal(form)))

    async def defer(
        self, interaction: discord.Interaction, thinking: bool, private: bool, seconds: float | None
    ) -> None:
        defer = partial(interaction.response.defer, thinking=thinking, ephemeral=private)
        await self._call(defer, seconds=seconds)

    async def follow_up(self, token: Token, screen: Screen, private: bool) -> int:
        send = partial(self._webhook(token).send, ephemeral=private, wait=True)
        async with self._token_requests:
            return (await self._show(send, "files", screen, token)).id

    async def edit(self, token: Token, message_id: int | None, screen: Screen) -> int:
        edit: Callable[..., Awaitable[discord.Message]]
        if message_id:
            edit = partial(self._webhook(token).edit_message, message_id)
        else:
            assert token.interaction
            edit = token.interaction.edit_original_response
        async with self._token_requests:
            return (await self._show(edit, "attachments", screen, token)).id

    async def original(self, token: Token) -> discord.Message:
        assert token.interaction
        return await self._call(token.interaction.original_response, token)

    async def original_afresh(self, token: Token) -> discord.Message:
        """discord.py fetches the original response only once, so `original` can be out of date."""
        message_id = (await self.original(token)).id
        return await self._call(partial(self._webhook(token).fetch_message, message_id), token)

    async def delete(self, token: Token, message_id: int | None) -> None:
        if message_id:
            await self._call(partial(self._webhook(token).delete_message, message_id), token)
        else:
            assert token.interaction
            await self._call(token.interaction.delete_original_response, token)

    async def post_in_channel(self, channel_id: int, screen: Screen, nonce: str) -> int:
        """Repeating this with the same nonce, within a few minutes, posts nothing more."""
        send = partial(self._client.get_partial_messageable(channel_id).send, nonce=nonce)
        async with self._channel_requests:
            return (await self._show(send, "files", screen)).id

    async def edit_in_channel(self, address: Address, screen: Screen) -> None:
        """Discord refuses an edit in a thread that has gone quiet, so that is opened again."""
        edit = partial(self._show, self._message(address).edit, "attachments", screen)
        async with self._channel_requests:
            try:
                await edit()
            except Failure as failure:
                if failure.code != THREAD_IS_ARCHIVED:
                    raise
                thread = await self._call(partial(self._client.fetch_channel, address.channel_id))
                assert isinstance(thread, discord.Thread)
                await self._call(partial(thread.edit, archived=False))
                await edit()

    async def delete_in_channel(self, address: Address) -> None:
        """A message that is already gone, as after a lost reply, counts as deleted."""
        try:
            await self._call(self._message(address).delete)
        except Failure as failure:
            if not failure.is_gone:
                raise

    async def channel(
        self, server: discord.Guild, channel_id: int
    ) -> discord.abc.GuildChannel | discord.Thread:
        """From the cache, or else from Discord, as for an archived thread or a hidden channel."""
        cached = server.get_channel_or_thread(channel_id)
        return cached or await self._call(partial(server.fetch_channel, channel_id))

    async def member(self, server: discord.Guild, user_id: int) -> discord.Member:
        return await self._call(partial(server.fetch_member, user_id))

    async def create_role(self, server: discord.Guild, name: str) -> int:
        """A role with no permissions, at the bottom of the list. Returns its id."""
        powers, colour = discord.Permissions.none(), discord.Colour(GOLD)
        create = partial(
            server.create_role, name=name, permissions=powers, colour=colour, reason=_ROLE_REASON
        )
        return (await self._call(create)).id

    async def give_role(self, member: discord.Member, role_id: int) -> None:
        await self._call(partial(member.add_roles, discord.Object(role_id), reason=_ROLE_REASON))

    async def take_role(self, member: discord.Member, role_id: int) -> None:
        await self._call(partial(member.remove_roles, discord.Object(role_id), reason=_ROLE_REASON))

    async def probe(self) -> None:
        """The cheapest way to learn that Discord takes requests."""
        assert self._client.user
        await self._call(partial(self._client.fetch_user, self._client.user.id))

    def _message(self, address: Address) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(address.channel_id)
        return channel.get_partial_message(address.message_id)

    def _webhook(self, token: Token) -> discord.Webhook:
        if token.interaction:
            return token.interaction.followup
        webhook = discord.Webhook.partial(token.application_id, token.secret, client=self._client)
        webhook.type, webhook.proxy = discord.WebhookType.application, self._client.http.proxy
        return webhook

    async def _show(
        self,
        send: Callable[..., Awaitable[T]],
        files_option: str,
        screen: Screen,
        token: Token | None = None,
        seconds: float | None = None,
    ) -> T:
        """Send a screen, and again as text if Discord refuses its pictures."""

        async def send_with(files: list[discord.File]) -> T:
            options: dict[str, Any] = {
                "view": components.view(screen, with_pictures=bool(files)),
                "allowed_mentions": components.mentions(screen),
            }
            if (
                files or files_option == "attachments"
            ):  # An edit lists the final set, even if empty.
                options[files_option] = files
            return await self._call(partial(send, **options), token, seconds)

        pictures = components.pictures_of(screen)
        if pictures and not screen.as_text and (token is None or token.may_attach):
            loop = asyncio.get_running_loop()
            try:
                return await send_with(
                    await loop.run_in_executor(_DRAWING, components.files, pictures)
                )
            except Failure as failure:
                if not failure.may_be_the_upload:
                    raise
                (token or self).refused_picture = failure
                level = logging.WARNING if failure.is_the_content else logging.INFO
                log.log(level, "Discord refused a picture (%s). Sending text instead.", failure)
        return await send_with([])

    async def _call(
        self,
        request: Callable[[], Awaitable[T]],
        token: Token | None = None,
        seconds: float | None = None,
    ) -> T:
        if (token and token.is_dead) or self._client.is_closed():
            raise Failure(404, UNKNOWN_INTERACTION)
        try:
            async with asyncio.timeout(None) as timeout:
                before = watch.current_call.set(watch.Call(timeout, seconds or watch.DEADLINE))
                try:
                    with self._tasks.waiting_for_discord():
                        return await request()
                finally:
                    watch.current_call.reset(before)
        except Failure as raised:
            failure = raised
        except discord.HTTPException as error:
            failure = Failure.of(error)
        except (aiohttp.ClientError, OSError):
            failure = Failure()
        self._metrics.errors["discord"] += 1
        if token and failure.kills_token:
            token.is_dead = True
        raise failure
