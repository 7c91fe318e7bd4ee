import os

import pytest
import yarl
from aiohttp import web
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.config.sources import NAMES
from tests.support import payloads
from tests.support.process import TOKEN
from tests.support.wire import reply


class Portal:
    """What Discord says of an application at login. It has no gateway, and notes each request."""

    def __init__(self):
        self.application, self.user = payloads.application(), payloads.user(payloads.BOT_ID)
        self.logins, self.status, self.requests = 998, 200, []

    async def answer(self, request):
        self.requests.append(request)
        if request.method == "PATCH":
            changed = self.user if request.path == "/api/users/@me" else self.application
            changed |= await request.json()
        limit = {"total": 1000, "remaining": self.logins, "reset_after": 7_000_000}
        limit["max_concurrency"] = 1
        bodies = {
            "/api/users/@me": self.user,
            "/api/oauth2/applications/@me": self.application,
            "/api/applications/@me": self.application,
            "/api/gateway/bot": {"shards": 1, "url": "", "session_start_limit": limit},
            f"/api/applications/{payloads.BOT_ID}/commands": [],
        }
        if request.path not in bodies:
            return reply({}, 404)
        return reply(bodies[request.path] if self.status == 200 else {}, self.status)


@pytest.fixture
async def portal(monkeypatch, tmp_path):
    """Points discord.py at a `Portal` on loopback, in a folder whose only setting is a token."""
    portal = Portal()
    portal.server = web.ServerRunner(web.Server(portal.answer, access_log=None))
    await portal.server.setup()
    await web.TCPSite(portal.server, "127.0.0.1", 0).start()
    portal.address = f"127.0.0.1:{portal.server.addresses[0][1]}"
    monkeypatch.setattr(Route, "BASE", f"http://{portal.address}/api")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{portal.address}/ws"))
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper() in NAMES:
            monkeypatch.delenv(name)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    yield portal
    await portal.server.cleanup()
