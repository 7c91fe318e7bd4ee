"""A stand-in for Discord on loopback, for real processes to talk to."""

import asyncio
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import messages, payloads
from tests.support.gateway import Gateway

NEW_MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7


@dataclass
class Exchange:
    """One interaction and what came of it."""

    pressed: dict | None
    began: float = field(default_factory=time.monotonic)
    kind: int | None = None  # Of the first response.
    seconds: float | None = None  # Until the first response.
    original: dict | None = None
    message: dict | None = None  # The first one that it showed, kept up to date.
    shown: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self):
        return messages.text_of(self.message["components"])

    @property
    def buttons(self):
        return messages.buttons_of(self.message["components"])


def _json(body, status=200):
    # discord.py wants this exact content type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class StandIn:
    def __init__(self):
        self.gateway = Gateway()
        self.messages, self.requests = {}, 0
        self.deadline = None  # Seconds after which an answer is too late, for tests of lateness.
        self._exchanges, self.faults = {}, []

    async def __aenter__(self):
        app = web.Application(middlewares=[self._count_and_break])
        app.router.add_get("/gateway", self.gateway.connect)
        app.router.add_get("/api/users/@me", self._fixed(payloads.user(payloads.BOT_ID)))
        app.router.add_get("/api/oauth2/applications/@me", self._fixed(payloads.application()))
        app.router.add_put("/api/applications/{app}/commands", self._fixed([]))
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        for parent in "/api/webhooks/{app}/{token}", "/api/channels/{channel}/messages":
            app.router.add_post(parent, self._create)
        for parent in "/api/webhooks/{app}/{token}", "/api/channels/{channel}":
            app.router.add_route("*", parent + "/messages/{message}", self._change)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def fail(self, path, status, *, code=0, times=1, html=False):
        """Refuse the next requests whose path matches."""
        body = {"code": code, "message": "Refused", "retry_after": 0.1}
        for _ in range(times):
            page = web.Response(text="<html>No</html>", status=status, content_type="text/html")
            self.faults.append((path, page if html else _json(body, status)))

    async def command(self, user_id, name, guild_id=payloads.GUILD_ID, *, wait=True, **options):
        kinds = {bool: 5, int: 4, str: 3}
        listed = [{"name": k, "type": kinds[type(v)], "value": v} for k, v in options.items()]
        data = {"id": "1", "name": name, "type": 1, "options": listed}
        return await self._begin(payloads.interaction(2, data, user_id, guild_id), wait)

    async def press(self, user_id, message, custom_id, guild_id=payloads.GUILD_ID, *, wait=True):
        data = {"custom_id": custom_id, "component_type": messages.BUTTON}
        interaction = payloads.interaction(3, data, user_id, guild_id, message=message)
        return await self._begin(interaction, wait)

    def forget(self):
        """Drop what has been kept, so that a long run does not slow the stand-in."""
        self.messages.clear()
        self._exchanges.clear()

    async def _begin(self, interaction, wait):
        exchange = self._exchanges[interaction["token"]] = Exchange(interaction.get("message"))
        await self.gateway.deliver(interaction)
        if wait:
            await asyncio.wait_for(exchange.shown.wait(), 60)
        return exchange

    @web.middleware
    async def _count_and_break(self, request, handler):
        self.requests += 1
        for fault in self.faults:
            if re.search(fault[0], request.path):
                self.faults.remove(fault)
                await request.read()
                return fault[1]
        try:
            return await handler(request)
        except ConnectionError:  # The process was killed in mid-request.
            return web.Response(status=400)

    @staticmethod
    def _fixed(body):
        async def handler(_):
            return _json(body)

        return handler

    @staticmethod
    async def _body(request):
        if request.content_type != "multipart/form-data":
            return await request.json()
        first_part = (await request.read()).split(b"\r\n\r\n", 1)[1]
        return json.loads(first_part.split(b"\r\n", 1)[0])

    def _show(self, message, body, exchange):
        message["components"] = body.get("components", [])
        message["attachments"] = [
            {"id": "1", "filename": file["filename"], "size": 1, "url": "", "proxy_url": ""}
            for file in body.get("attachments", [])
        ]
        self.messages[message["id"]] = message
        if exchange:
            exchange.message = exchange.message or message
            exchange.shown.set()
        return message

    async def _callback(self, request):
        exchange, body = self._exchanges[request.match_info["token"]], await self._body(request)
        elapsed = time.monotonic() - exchange.began
        if exchange.kind:
            return _json({"code": 40060, "message": "Already acknowledged"}, 400)
        if self.deadline and elapsed > self.deadline:
            return _json({"code": 10062, "message": "Unknown interaction"}, 404)
        exchange.kind, exchange.seconds, data = body["type"], elapsed, body.get("data") or {}
        is_new = exchange.kind in (NEW_MESSAGE, THINKING)
        message = exchange.original = payloads.message(data) if is_new else exchange.pressed
        answer = {"interaction": {"id": request.match_info["id"], "type": 2}}
        answer["interaction"]["response_message_id"] = message["id"]
        if exchange.kind in (NEW_MESSAGE, UPDATE):
            self._show(message, data, exchange)
            answer["resource"] = {"type": exchange.kind, "message": message}
        return _json(answer)

    async def _create(self, request):
        exchange, body = (
            self._exchanges.get(request.match_info.get("token")),
            await self._body(request),
        )
        if exchange and not exchange.kind:
            return _json({"code": 10015, "message": "Unknown webhook"}, 404)
        return _json(self._show(payloads.message(body), body, exchange))

    async def _change(self, request):
        exchange, name = (
            self._exchanges.get(request.match_info.get("token")),
            request.match_info["message"],
        )
        message = exchange.original if name == "@original" else self.messages.get(name)
        if message is None:
            return _json({"code": 10008, "message": "Unknown message"}, 404)
        if request.method == "GET":
            return _json(message)
        if request.method == "DELETE":
            self.messages.pop(message["id"], None)
            return web.Response(status=204)
        return _json(self._show(message, await self._body(request), exchange))
