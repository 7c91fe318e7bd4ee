"""A stand-in for Discord on loopback, for real processes to talk to."""

import asyncio
import time
from dataclasses import replace

from aiohttp import web

from tests.support import messages, payloads
from tests.support.channels import Channels
from tests.support.exchange import DEFERRED_UPDATE, NEW_MESSAGE, THINKING, UPDATE, Exchange
from tests.support.gateway import Gateway
from tests.support.members import Members
from tests.support.network import Network
from tests.support.payloads import Place
from tests.support.store import Store, snapshot
from tests.support.tokens import Tokens
from tests.support.wire import Refusal

__all__ = ["DEFERRED_UPDATE", "NEW_MESSAGE", "THINKING", "UPDATE", "Exchange", "StandIn"]

SERVER = Place.server()


class StandIn(Network):
    """Discord, as a test drives it. Unless strict, it checks no limits and keeps no past."""

    def __init__(self, *, strict=True):
        super().__init__()
        self.gateway = Gateway()
        self.deadline = None  # Seconds after which an answer is too late, for tests of lateness.
        self.application = payloads.application()
        self.synced = None  # The commands of the last bulk sync.
        self.guild_locale = "en-US"

        self._members = Members()
        self.names = self._members.names
        self.locales = self._members.locales
        self.permissions = self._members.permissions

        self._store = Store(strict)
        self.messages = self._store.messages
        self.files = self._store.files  # Each message's files now, by name.
        self.history = self._store.history  # Each message's versions, ending with the present one.
        self._tokens = Tokens(self._store)
        self.exchanges = self._tokens.exchanges  # Every interaction sent, by token.
        self.places = self._store.places  # Where each message is.
        self._channels = Channels(self._store, self.gateway)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self._socket_route(self.gateway.connect))
        for method, path, rule in self._rules():
            app.router.add_route(method, "/api" + path, self._rest_route(rule))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def command(
        self, user_id, name, place=SERVER, *, wait=True, age=0, target=None, **options
    ):
        """Send a slash command, or with a `target` a context menu. A number is a server's id."""
        place = _as_place(place)
        for option in options.values():
            if isinstance(option, payloads.Channel):
                chosen = replace(place, channel_id=option.id, channel_type=option.type)
                self._channels.places.setdefault(option.id, chosen)
        data = self._members.command_data(name, options, place, target)
        return await self._send(self._begin(payloads.COMMAND, data, user_id, place, age), wait)

    async def autocomplete(self, user_id, name, place=SERVER, **options):
        """The choices offered while the last of the options is being typed."""
        place = _as_place(place)
        data = self._members.command_data(name, options, place)
        data["options"][-1]["focused"] = True
        exchange = self._begin(payloads.AUTOCOMPLETE, data, user_id, place, age=0)
        return (await self._send(exchange, wait=True)).choices

    async def press(self, user_id, message, custom_id, place=None, *, wait=True, age=0):
        """Press a button where its message is. An old copy of the message is sent as it was."""
        if place is None:
            place = self._store.places.get(message["id"])
        if place is None:
            place = self._channels.places.get(int(message["channel_id"]), SERVER)
        place = _as_place(place)
        pressed = self._store.adopt(message, place, user_id)
        data = {"custom_id": custom_id, "component_type": messages.BUTTON}
        exchange = self._begin(payloads.PRESS, data, user_id, place, age, pressed)
        exchange.interaction["message"] = snapshot(message)
        return await self._send(exchange, wait)

    def delete(self, message):
        """Remove a message, as a moderator would."""
        self._store.delete(message)

    def expire_tokens(self):
        """End every token issued so far, as 15 minutes would."""
        for exchange in self._tokens.exchanges.values():
            exchange.is_expired = True

    def allow_user_installs(self):
        """Switch user installs on, as the Portal's Installation page does."""
        self.application["integration_types_config"][payloads.USER_INSTALL] = {}

    def forget(self):
        """Drop the log, messages and tokens, so that a long run does not slow the stand-in."""
        for kept in self.log, self._store, self._tokens.exchanges, self._channels.nonces:
            kept.clear()

    def _begin(self, kind, data, user_id, place, age, pressed=None):
        interaction = self._members.interaction(
            kind,
            data,
            user_id,
            place,
            installer=_installer(pressed, user_id),
            guild_locale=self.guild_locale,
            age=age,
        )
        is_forced_private = self._members.is_forced_private(user_id, place)
        began = time.monotonic() - age
        return Exchange(interaction, user_id, place, pressed, began, is_forced_private)

    async def _send(self, exchange, wait):
        self._tokens.exchanges[exchange.token] = exchange
        self._channels.places[exchange.place.channel_id] = exchange.place
        await self.gateway.deliver(exchange.interaction)
        if wait:
            async with asyncio.timeout(60):
                await exchange.shown.wait()
        return exchange

    def _rules(self):
        yield "GET", "/users/@me", lambda *_: payloads.user(payloads.BOT_ID)
        yield "GET", "/oauth2/applications/@me", lambda *_: self.application
        yield "GET", "/applications/@me", lambda *_: self.application
        yield "GET", "/gateway/bot", lambda request, *_: self.gateway.details(request.host)
        yield "PUT", "/applications/{app}/commands", self._sync
        yield "POST", "/interactions/{id}/{token}/callback", self._respond
        yield "POST", "/webhooks/{app}/{token}", self._tokens.follow_up
        yield "POST", "/channels/{channel}/messages", self._channels.post
        for method in "GET", "PATCH", "DELETE":
            yield method, "/webhooks/{app}/{token}/messages/{message}", self._tokens.change
            yield method, "/channels/{channel}/messages/{message}", self._channels.change

    def _respond(self, request, body, uploads):
        return self._tokens.respond(request, body, uploads, self.deadline)

    def _sync(self, request, commands, uploads):
        installs = {str(kind) for c in commands for kind in c.get("integration_types") or []}
        if not installs <= self.application["integration_types_config"].keys():
            raise Refusal(50035)
        self.synced = commands
        ours = {"application_id": str(payloads.BOT_ID), "description": ""}
        return [{"id": str(payloads.snowflake()), **ours, **command} for command in commands]


def _as_place(place):
    return Place.server(place) if isinstance(place, int) else place


def _installer(pressed, user_id):
    """Whose user install is in use. For a press, it is the one that made the message."""
    if pressed is None or "interaction_metadata" not in pressed:
        return user_id
    owners = pressed["interaction_metadata"]["authorizing_integration_owners"]
    return owners.get(payloads.USER_INSTALL, user_id)
