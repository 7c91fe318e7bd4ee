"""The Discord client: its connection, its commands, and the parts that the cogs share."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot import loading
from bot.chat import clock, errors, gateway, sync
from bot.chat.api import Api
from bot.chat.cog import Feature, Kit
from bot.chat.context import Unreadable
from bot.chat.directory import Directory
from bot.chat.live.clocks import Clocks
from bot.chat.live.games import Games
from bot.chat.live.leader import Leader
from bot.chat.live.owed import Owed
from bot.chat.live.poster import Poster
from bot.chat.live.state import Tools
from bot.chat.presence import PERMISSIONS, Presence
from bot.chat.router import Router
from bot.chat.senders import Sealer
from bot.chat.show import Show
from bot.chat.tasks import Tasks
from bot.chat.uptime import Uptime
from bot.chat.watch import Watch
from bot.core.metrics import Metrics
from bot.core.owed import Shards
from bot.core.parts import Parts
from bot.core.service import Service
from bot.core.store import switches
from bot.features.solitaire.assessor import Assessor
from bot.features.solitaire.boards import Boards

log = logging.getLogger(__name__)
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
INTENTS = discord.Intents(guilds=True)
_DRAIN_SECONDS = 20
_SOCKETS = 512  # Without a limit, a crowd could use up the process's file descriptors.


def do_without_voice() -> None:
    """Keep discord.py from warning, as a client is made, that its voice libraries are missing."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: discord.Interaction["Bot"], /) -> bool:
        """The library's task fails on a command that it cannot read, and leaves that unanswered."""

        def answer_a_failure(task: "asyncio.Task[Any]") -> None:
            if not task.cancelled() and task.exception():
                self.client.answer_unreadable(interaction)

        task = asyncio.current_task()
        if task and interaction.type is discord.InteractionType.application_command:
            task.add_done_callback(answer_a_failure)
        return True

    async def on_error(
        self, interaction: discord.Interaction["Bot"], error: app_commands.AppCommandError, /
    ) -> None:
        """Answer a command that never reached a cog. Other errors are their own cog's affair."""
        is_command = interaction.type is discord.InteractionType.application_command
        if is_command and interaction.command is None:
            await self.client.router.refuse(interaction, error)
        elif is_command and type(error) is app_commands.AppCommandError:  # It names no target.
            self.client.answer_unreadable(interaction)
        elif interaction.command:
            await super().on_error(interaction, error)


class Bot(commands.AutoShardedBot):
    """Loads our cogs but for `features_off`, and then any `extensions`."""

    def __init__(
        self,
        service: Service,
        shard_count: int = 1,
        shard_ids: Sequence[int] = (),
        *,
        proxy: str | None = None,
        metrics: Metrics | None = None,
        pulse: gateway.Pulse = gateway.heartbeat,
        features_off: Sequence[str] = (),
        extensions: Sequence[str] = (),
    ) -> None:
        do_without_voice()
        self._watch = Watch()
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=INTENTS,
            max_messages=None,
            guild_ready_timeout=0.1,  # READY has already listed the servers, and that is enough.
            shard_count=shard_count,
            shard_ids=list(shard_ids or range(shard_count)),
            proxy=proxy,
            http_trace=self._watch,
            connector=aiohttp.TCPConnector(limit=_SOCKETS),
        )
        self.service, self.metrics = service, metrics or Metrics()
        self.tasks, self.assessor = Tasks(), Assessor(service)
        self._wanted = features_off, extensions
        self.api = Api(self, self._watch, self.metrics, self.tasks)
        self.uptime = Uptime(self.api, self.metrics)
        self.presence = Presence(self)
        self._all_shards = Shards(shard_count, frozenset(self.shard_ids or ()))
        self.leader = Leader(service, self._all_shards, self.tasks, self.metrics)
        self.owed = Owed(self.leader.run, self._served_shards, self.tasks, self.metrics)
        self.syncs = 0 in (self.shard_ids or ())  # Whether it registers the commands at login.
        self.loaded = loading.Loaded()
        self.pulse = pulse
        self._syncing: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        self.service.parts = Parts()
        self.kit = self._assemble()
        self.boards = Boards(self.kit, self.assessor)
        self.service.gate, self.service.on_owed = self.leader, self.owed.wake_by
        self.leader.on_change = self._start_afresh
        self.leader.on_start = lambda tx: switches.note_start(tx, self.loaded.off, clock.now())
        self.metrics.queues.update(
            requests=lambda: self.router.in_hand,
            database=lambda: self.service.storage_jobs,
            coach=lambda: self.service.coach_jobs + self.assessor.waiting,
        )
        gateway.guard(self, self.answer_unreadable)
        self.loaded = await loading.load(self, self.service.parts, *self._wanted)
        self.router.switched_off = self.loaded.buttons_off
        await self.tree.set_translator(sync.Translator())
        for_users = self.application is not None and self.application.user_integration_config
        self.tree.allowed_installs = app_commands.AppInstallationType(
            guild=True, user=bool(for_users)
        )
        registering = sync.register(self.tree, self.kit.directory.ids, syncs=self.syncs)
        self._syncing = asyncio.create_task(registering)
        self._log_install_links(bool(for_users))

    async def load_extension(self, name: str, *, package: str | None = None) -> None:
        """A cog that is reloaded replaces its parts, and one that fails leaves none."""
        if name in self.extensions:
            raise commands.ExtensionAlreadyLoaded(name)
        parts = self.service.parts
        parts.remove(name)
        parts.loading = name
        try:
            await super().load_extension(name, package=package)
        finally:
            parts.loading = ""
            if name not in self.extensions:
                parts.remove(name)
        for cog in self.cogs.values():
            if isinstance(cog, Feature):
                cog.add_built_commands()

    def _assemble(self) -> Kit:
        service, api, presence, tasks = self.service, self.api, self.presence, self.tasks
        sealer, poster = Sealer(self.http.token or ""), Poster(service, api, presence)
        explain = partial(errors.explain, self.metrics)
        self.router = Router(
            api, sealer, tasks, self.metrics, presence.is_in, explain, self.leader.wait_for_turn
        )
        tools = Tools(service, api, presence, poster, sealer, tasks)
        return Kit(
            service=service,
            show=Show(api, tasks),
            games=Games(tools, self.owed, Clocks(api, presence, partial(self.pulse, self))),
            owed=self.owed,
            poster=poster,
            presence=presence,
            api=api,
            tasks=tasks,
            metrics=self.metrics,
            router=self.router,
            tree=self.tree,
            directory=Directory(self.tree),
            uptime=self.uptime,
        )

    def answer_unreadable(self, interaction: discord.Interaction) -> None:
        self.tasks.start(self.router.refuse(interaction, Unreadable("it is malformed")))

    def tick(self) -> None:
        """Start whatever timed work is due."""
        is_connected = self.presence.live_shards == self._all_shards.ids
        if self._watch.wants_probe or (is_connected and self.uptime.take_turn()):
            self.tasks.start_timed(self._probe())
        if is_connected:
            self.leader.tick()
        self.owed.tick()

    def _served_shards(self) -> Shards:
        live = self.presence.live_shards if self.leader.is_in_charge else ()
        return replace(self._all_shards, ids=frozenset(live))

    def _start_afresh(self) -> None:
        self.kit.games.start_afresh(self.leader.handover_ends)
        self.uptime.start_afresh()
        self.owed.start_afresh(self.leader.handover_ends)

    async def _keep_time(self) -> None:
        while True:
            if self.presence.live_shards:
                self.tick()
            await asyncio.sleep(0.5)

    async def _probe(self) -> None:
        await self.uptime.check()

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
            self.presence.server_count = len(self.guilds)
            self.uptime.take_turn()
            self.tasks.start(self._probe())  # Its reply sets a clock that slept with its host.
            self.owed.wake_by(0)
            self.tick()
        elif event_name == "interaction" and args[0].type in _PRESSES:
            self.router.hear_press(args[0])
        elif event_name == "shard_disconnect":
            self.presence.live_shards.discard(args[0])
            self.uptime.note_trouble()
        super().dispatch(event_name, *args, **kwargs)

    async def connect(self, *, reconnect: bool = True) -> None:
        timed_work = asyncio.create_task(self._keep_time())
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
        self.presence.live_shards.clear()
        leaving = [shard.disconnect() for shard in self.shards.values()]
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                await asyncio.gather(*leaving, return_exceptions=True)
                await self.tasks.finish()
        if self._syncing:
            self._syncing.cancel()
        await self.close()
        self.tasks.cancel()
        clock.forget()
