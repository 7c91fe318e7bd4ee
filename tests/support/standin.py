"""A stand-in for Discord on loopback, for real processes to talk to."""

import asyncio
import copy
import time
from dataclasses import replace

from aiohttp import web

from tests.support import messages, payloads
from tests.support.channels import Channels
from tests.support.exchange import DEFERRED_UPDATE, NEW_MESSAGE, THINKING, UPDATE, Exchange
from tests.support.gateway import Gateway
from tests.support.members import Members
from tests.support.network import Network
from tests.support.payloads import GUILD_ID, Place
from tests.support.registry import Registry
from tests.support.servers import Servers
from tests.support.store import Store, snapshot
from tests.support.tokens import Tokens

__all__ = ["DEFERRED_UPDATE", "NEW_MESSAGE", "THINKING", "UPDATE", "Exchange", "StandIn"]

SERVER = Place.server()


class StandIn(Network):
    """Discord, as a test drives it. Unless strict, it checks no limits and keeps no past."""

    def __init__(self, *, strict=True):
        super().__init__()
        self.gateway = Gateway()
        self.deadline = None  # Seconds after which an answer is too late, for tests of lateness.
        self.application = payloads.application()
        self.guild_locale = "en-US"
        self.tamper = None  # A function that may change each interaction before it is sent.

        self._registry = Registry(self.application)
        self._servers = Servers(self.gateway)
        self._store = Store(strict, self._servers)
        self.channels = Channels(self._store, self.gateway)
        self._members = Members(self._servers, self.channels)
        self.names = self._members.names
        self.locales = self._members.locales
        self.permissions = self._members.permissions

        self.messages = self._store.messages
        self.files = self._store.files  # Each message's files now, by name.
        self.history = self._store.history  # Each message's versions, ending with the present one.
        self._tokens = Tokens(self._store)
        self.exchanges = self._tokens.exchanges  # Every interaction sent, by token.
        self.places = self._store.places  # Where each message is.

    @property
    def synced(self):
        """The commands of the last bulk sync."""
        return self._registry.synced

    @property
    def registered(self):
        """The application's commands now."""
        return self._registry.commands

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
        self, user_id, name, /, place=SERVER, *, wait=True, age=0, target=None, **options
    ):
        """Send a slash command, or with a `target` a context menu. A number is a server's id."""
        place = _as_place(place)
        for option in options.values():
            if isinstance(option, payloads.Channel):
                chosen = replace(place, channel_id=option.id, channel_type=option.type)
                self.channels.places.setdefault(option.id, chosen)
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
        data = {"custom_id": custom_id, "component_type": messages.BUTTON}
        return await self._send(self._begin_press(data, user_id, message, place, age), wait)

    async def choose(self, user_id, message, label, place=None, *, wait=True, age=0):
        """Choose the option with this label from one of the message's menus."""
        custom_id, value = messages.choices_of(message["components"])[label]
        data = {"custom_id": custom_id, "component_type": messages.MENU, "values": [value]}
        return await self._send(self._begin_press(data, user_id, message, place, age), wait)

    async def pick(self, user_id, message, custom_id, choice, *, wait=True):
        """Choose a `User`, `Channel` or `Role` from one of Discord's own lists, or clear it."""
        place = self._store.places[message["id"]]
        data = self._members.pick_data(custom_id, choice, place)
        return await self._send(self._begin_press(data, user_id, message, place, 0), wait)

    async def submit(self, exchange, *, wait=True, **answers):
        """Send in the form that an exchange was answered with."""
        labels = []
        for label in exchange.form["components"]:
            part = label["component"]
            answer = answers.get(part["custom_id"], part.get("value", ""))
            given = {"values": [answer]} if part["type"] == messages.MENU else {"value": answer}
            part = {"type": part["type"], "custom_id": part["custom_id"], **given}
            labels.append({"type": label["type"], "component": part})
        data = {"custom_id": exchange.form["custom_id"], "components": labels}
        sent = self._begin(
            payloads.FORM, data, exchange.user_id, exchange.place, 0, exchange.pressed
        )
        if exchange.pressed:
            sent.interaction["message"] = snapshot(exchange.pressed)
        return await self._send(sent, wait)

    def read_for(self, seconds):
        """Date new messages that far back, as if members read each before pressing it."""
        self._store.reading_seconds = seconds

    def add_role(self, guild_id=GUILD_ID, name="Champion", *, position=1, **details):
        """A new role, perhaps with `permissions`, `mentionable` or `managed`."""
        role_id = payloads.snowflake()
        self.roles(guild_id)[role_id] = payloads.role(role_id, name, position=position, **details)
        return payloads.Role(role_id)

    def roles(self, guild_id=GUILD_ID):
        """A server's roles by id. Change one to edit it, or remove one to delete it."""
        return self._servers.roles(guild_id)

    def roles_of(self, user_id, guild_id=GUILD_ID):
        """The set of a member's role ids, which a test may change."""
        return self._servers.held(guild_id, user_id)

    def leave(self, user_id, guild_id=GUILD_ID):
        """Take a member out of a server."""
        self._servers.left.add((guild_id, user_id))
        self.roles_of(user_id, guild_id).clear()

    def rejoin(self, user_id, joined_at, guild_id=GUILD_ID):
        self._servers.left.discard((guild_id, user_id))
        self._servers.joined_at[guild_id, user_id] = joined_at.isoformat()

    def delete_channel(self, channel_id):
        """Remove a channel and its messages."""
        self.channels.deleted.add(channel_id)
        for message in list(self.messages.values()):
            if message["channel_id"] == str(channel_id):
                self.delete(message)

    def enable_activities(self):
        """Switch Activities on, which registers an entry-point command."""
        self.application["flags"] |= 1 << 17
        self._registry.add_entry_point()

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
        for kept in self.log, self._store, self._tokens.exchanges, self.channels.nonces:
            kept.clear()

    def _begin_press(self, data, user_id, message, place, age):
        if place is None:
            place = self._store.places.get(message["id"])
        if place is None:
            place = self.channels.places.get(int(message["channel_id"]), SERVER)
        place = _as_place(place)
        pressed = self._store.adopt(message, place, user_id)
        exchange = self._begin(payloads.PRESS, data, user_id, place, age, pressed)
        exchange.interaction["message"] = snapshot(message)
        return exchange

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
        self.channels.places[exchange.place.channel_id] = exchange.place
        await self._servers.announce_changes()
        interaction = exchange.interaction
        if self.tamper:
            self.tamper(interaction := copy.deepcopy(interaction))
        await self.gateway.deliver(interaction)
        if wait:
            async with asyncio.timeout(60):
                await exchange.shown.wait()
        return exchange

    def _rules(self):
        yield "GET", "/users/@me", lambda *_: payloads.user(payloads.BOT_ID)
        yield "GET", "/users/{user}", lambda *_: payloads.user(payloads.BOT_ID)
        yield "GET", "/oauth2/applications/@me", lambda *_: self.application
        yield "GET", "/applications/@me", lambda *_: self.application
        yield "GET", "/gateway/bot", lambda request, *_: self.gateway.details(request.host)
        yield "GET", "/applications/{app}/commands", self._registry.get
        yield "PUT", "/applications/{app}/commands", self._registry.overwrite
        yield "GET", "/guilds/{guild}/members/{user}", self._servers.get_member
        for method in "PUT", "DELETE":
            yield method, "/guilds/{guild}/members/{user}/roles/{role}", self._servers.change_role
        yield "POST", "/guilds/{guild}/roles", self._servers.create_role
        yield "GET", "/channels/{channel}", self.channels.get
        yield "PATCH", "/channels/{channel}", self.channels.reopen
        yield "POST", "/interactions/{id}/{token}/callback", self._respond
        yield "POST", "/webhooks/{app}/{token}", self._tokens.follow_up
        yield "POST", "/channels/{channel}/messages", self.channels.post
        for method in "GET", "PATCH", "DELETE":
            yield method, "/webhooks/{app}/{token}/messages/{message}", self._tokens.change
            yield method, "/channels/{channel}/messages/{message}", self.channels.change

    def _respond(self, request, body, uploads):
        return self._tokens.respond(request, body, uploads, self.deadline)


def _as_place(place):
    return Place.server(place) if isinstance(place, int) else place


def _installer(pressed, user_id):
    """Whose user install is in use. For a press, it is the one that made the message."""
    if pressed is None or "interaction_metadata" not in pressed:
        return user_id
    owners = pressed["interaction_metadata"]["authorizing_integration_owners"]
    return owners.get(payloads.USER_INSTALL, user_id)
