"""The Discord client: its connection, its commands, and the parts that the cogs share."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.figures import Figures
from bot.live.kit import assemble
from bot.live.schedule import Schedule
from bot.service import Service
from bot.transport import gateway, sync
from bot.transport.commands import Tree
from bot.transport.components import Json
from bot.transport.failures import Failure
from bot.transport.presence import Presence
from bot.transport.pulse import Pulse, heartbeat
from bot.transport.rest import Rest
from bot.transport.router import Router
from bot.transport.senders import Sealer
from bot.transport.tasks import Tasks
from bot.transport.wire import HttpWire, Wire

log = logging.getLogger(__name__)
# Answering needs no permission. These are for pictures, and for edits and recaps with no press.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_DRAIN_SECONDS = 20
SetUp = Callable[["Bot"], Awaitable[None]]  # Adds the cogs.


class Bot(commands.AutoShardedBot):
    def __init__(
        self,
        service: Service,
        set_up: SetUp,
        shard_count: int = 1,
        shard_ids: Sequence[int] = (),
        *,
        proxy: str | None = None,
        figures: Figures | None = None,
        wire: Callable[[discord.http.HTTPClient], Wire] = HttpWire,
        pulse: Pulse = heartbeat,
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            guild_ready_timeout=0.1,  # READY has already listed the servers, and that is enough.
            shard_count=shard_count,
            shard_ids=list(shard_ids or range(shard_count)),
            proxy=proxy,
        )
        self.service, self.figures = service, figures or Figures()
        self.tasks = Tasks()
        self.presence, self.schedule = Presence(self), Schedule(self.tasks, self.figures)
        self.syncs = 0 in (self.shard_ids or ())  # Whether it registers the commands at login.
        self._set_up = set_up
        self._make_wire, self._pulse = wire, pulse
        self._wire: Wire | None = None
        self._syncing: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        self._wire = self._make_wire(self.http)
        self.rest = Rest(self._wire, self.figures)
        sealer = Sealer(self.http.token or "")
        self.router = Router(self.rest, sealer, self.tasks, self.figures, self.presence.is_in)
        pulse = partial(self._pulse, self)
        self.kit = assemble(
            self.service,
            self.rest,
            self.presence,
            sealer,
            pulse,
            self.schedule,
            self.tasks,
            self.figures,
        )
        gateway.listen(self, self._hear)
        await self._set_up(self)
        await self.tree.set_translator(sync.Translator())
        for_users = self.application is not None and self.application.user_integration_config
        self.tree.allowed_installs = app_commands.AppInstallationType(
            guild=True, user=bool(for_users)
        )
        await self._learn_the_time()
        if self.syncs:
            self._syncing = asyncio.create_task(sync.sync_or_warn(self.tree))
        self._log_install_links(bool(for_users))

    def _hear(self, interaction: Json) -> None:
        assert isinstance(self.tree, Tree)
        match interaction.get("type"):
            case discord.InteractionType.component.value:
                self.router.hear_press(interaction)
            case discord.InteractionType.application_command.value:
                self.tree.hear(interaction, self.router)
            case discord.InteractionType.autocomplete.value:
                if not self.rest.is_paused:
                    self.tree.suggest(interaction)
            case _:
                self.router.hear_unknown(interaction)

    async def _learn_the_time(self) -> None:
        """Any reply sets the clock. Timed work needs that, and may come before any press."""
        with suppress(Failure):
            await self.rest.whoami()

    def _log_install_links(self, for_users: bool) -> None:
        application_id = self.application_id or 0
        invite = discord.utils.oauth_url(application_id, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with %s", invite)
        if for_users:
            link = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
            log.info("Add it to your account, for any chat, with %s&integration_type=1", link)
        else:
            log.info("To play in any chat, tick User Install on the Portal's Installation page.")

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        # Done here, not in listeners, so that every listener finds it up to date.
        if event_name in ("shard_ready", "shard_resumed"):
            self.presence.live_shards.add(args[0])
            self.schedule.ring_all()  # Another process may have changed anything meanwhile.
            self.tasks.start(self._learn_the_time())  # The clock stands still while a host sleeps.
        elif event_name == "shard_disconnect":
            self.presence.live_shards.discard(args[0])
        super().dispatch(event_name, *args, **kwargs)

    async def connect(self, *, reconnect: bool = True) -> None:
        timed_work = asyncio.create_task(self.schedule.run(lambda: bool(self.presence.live_shards)))
        connection = asyncio.create_task(super().connect(reconnect=reconnect))
        try:
            await asyncio.shield(connection)
        finally:
            timed_work.cancel()
            # On Python 3.11, discord.py misses a cancellation just as the gateway opens or fails.
            while not connection.done():
                connection.cancel()
                await asyncio.wait([connection], timeout=0.1)

    async def on_ready(self) -> None:
        servers = len(self.guilds)
        log.info("Ready in %d %s.", servers, "server" if servers == 1 else "servers")

    async def stop(self) -> None:
        """Hear no more presses, finish what is in flight, and close."""
        leaving = [shard.disconnect() for shard in self.shards.values()]
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                await asyncio.gather(*leaving, return_exceptions=True)
                await self.tasks.finish()
        if self._syncing:
            self._syncing.cancel()
        await self.close()
        self.tasks.cancel()
        if self._wire:
            await self._wire.close()
