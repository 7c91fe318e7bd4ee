"""The Discord client, and the base of its cogs."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.figures import Figures
from bot.render import words
from bot.service import Service, Unavailable
from bot.ui.desk import Desk
from bot.ui.reply import TROUBLE, describe

log = logging.getLogger(__name__)
COGS = ("solitaire", "daily", "duel", "records", "settings", "privacy", "help", "upkeep")
# Answering needs no permission. These are for pictures, and for edits and recaps with no press.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_DRAIN_SECONDS = 20


class Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: discord.Interaction["Bot"], /) -> bool:
        is_typing = interaction.type is discord.InteractionType.autocomplete
        return is_typing or await self.client.desk.admits(interaction)

    async def on_error(
        self, interaction: discord.Interaction["Bot"], error: app_commands.AppCommandError, /
    ) -> None:
        async with self.client.desk.answering(interaction, private=True):
            raise error


class Bot(commands.AutoShardedBot):
    def __init__(
        self,
        service: Service,
        shard_count: int = 1,
        shard_ids: Sequence[int] = (),
        *,
        proxy: str | None = None,
        figures: Figures | None = None,
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=list(shard_ids or range(shard_count)),
            proxy=proxy,
        )
        self.figures = figures or Figures()
        self.service, self.desk = service, Desk()
        self.live_shards: set[int] = set()  # Those that are connected and know their servers.
        self._syncing: asyncio.Task[None] | None = None

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.shard_count or 1)

    async def setup_hook(self) -> None:
        for name in COGS:
            await self.load_extension(f"cogs.{name}")
        if self.shard_ids and 0 in self.shard_ids:
            self._syncing = asyncio.create_task(self._sync_commands())
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot with %s", invite)

    async def _sync_commands(self) -> None:
        try:
            log.info("Synced %d commands.", len(await self.tree.sync()))
        except TROUBLE as error:
            fix = " Switch Activities off in the Developer Portal." * ("50240" in describe(error))
            log.warning(
                "Could not sync the commands (%s). Running on with the old ones.%s",
                describe(error),
                fix,
            )

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.desk.press(interaction)

    def dispatch(self, event_name: str, /, *args: object, **kwargs: object) -> None:
        # Done here, not in listeners, so that every listener finds it up to date.
        if event_name in ("shard_ready", "shard_resumed") and isinstance(args[0], int):
            self.live_shards.add(args[0])
        elif event_name == "shard_disconnect":
            self.live_shards.discard(args[0])
        super().dispatch(event_name, *args, **kwargs)

    async def on_ready(self) -> None:
        log.info("Ready in %s.", words.count(len(self.guilds), "server"))

    async def stop(self) -> None:
        """Hear no more presses, finish those in flight, and close."""
        leaving = [shard.disconnect() for shard in self.shards.values()]
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                await asyncio.gather(*leaving, return_exceptions=True)
                await self.desk.drain()
        if self._syncing:
            self._syncing.cancel()
        await self.close()


class Feature(commands.Cog):
    """A cog with the bot's service and desk at hand."""

    def __init__(self, bot: Bot) -> None:
        self.bot, self.service, self.desk = bot, bot.service, bot.desk

    @contextmanager
    def chore(self, name: str) -> Iterator[None]:
        """Timed work: stopping waits for it, and a failure leaves it for next time."""
        with self.desk.working():
            try:
                yield
            except Unavailable as error:
                log.warning("%s: the database is unavailable (%s).", name, error)
            except Exception:
                log.exception("%s failed.", name)
