"""The stand-in's gateway: identify, resume, heartbeats, and events routed by shard."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import payloads

HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 1, 2, 6, 9, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    shard: list[int]
    sequence: int = 0
    missed: list[tuple[str, dict]] = field(default_factory=list)
    is_silent: bool = False

    def serves(self, guild_id):
        return (guild_id >> 22) % self.shard[1] == self.shard[0]

    async def send(self, event, data):
        if self.socket.closed or self.is_silent:
            self.missed.append((event, data))
            return
        self.sequence += 1
        with suppress(ConnectionError):
            await self.socket.send_json({"op": 0, "t": event, "s": self.sequence, "d": data})


class Gateway:
    def __init__(self):
        self.guild_ids = [payloads.GUILD_ID]
        self.channels_each = self.roles_each = 1
        self.joined_at = {}  # When the bot joined a server, where that matters.
        self.sessions = []
        self.roles_of = lambda guild_id: None  # Where a test has touched a server's roles.
        self.heartbeat_delay = 0.2  # discord.py takes an instant answer for a very late one.
        self.identifies_left = 1000
        self.refuse_with = None  # A close code for each identify.
        self.heartbeat_seconds = 40  # For connections made from now on.

    def details(self, host):
        """What `GET /gateway/bot` says."""
        limit = {
            "total": 1000,
            "remaining": self.identifies_left,
            "reset_after": 3_600_000,
            "max_concurrency": 1,
        }
        shards = 1 + len(self.guild_ids) // 1000
        return {"url": f"ws://{host}/gateway", "shards": shards, "session_start_limit": limit}

    async def connect(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        hello = {"heartbeat_interval": self.heartbeat_seconds * 1000}
        await socket.send_json({"op": HELLO, "d": hello})
        async for frame in socket:
            packet = json.loads(frame.data)
            if any(session.socket is socket and session.is_silent for session in self.sessions):
                continue
            if packet["op"] == HEARTBEAT:
                await asyncio.sleep(self.heartbeat_delay)
                with suppress(ConnectionError):
                    await socket.send_json({"op": ACK})
            elif packet["op"] == IDENTIFY and self.refuse_with:
                await socket.close(code=self.refuse_with)
            elif packet["op"] == IDENTIFY:
                await self._identify(Session(socket, packet["d"].get("shard", [0, 1])), request)
            elif packet["op"] == RESUME:
                session = self.sessions[int(packet["d"]["session_id"])]
                session.socket, missed, session.missed = socket, session.missed, []
                session.is_silent = False
                for event in [*missed, ("RESUMED", {})]:
                    await session.send(*event)
        return socket

    async def _identify(self, session, request):
        self.sessions.append(session)
        self.identifies_left -= 1
        mine = list(filter(session.serves, self.guild_ids))
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "application": {"id": str(payloads.BOT_ID), "flags": 0},
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in mine],
            "session_id": str(len(self.sessions) - 1),
            "resume_gateway_url": f"ws://{request.host}/gateway",
            "shard": session.shard,
        }
        await session.send("READY", ready)
        for guild_id in mine:
            guild = payloads.guild(guild_id, self.channels_each, self.roles_each)
            if guild_id in self.joined_at:
                guild["members"][0]["joined_at"] = self.joined_at[guild_id].isoformat()
            if roles := self.roles_of(guild_id):
                guild["roles"] = list(roles.values())
            await session.send("GUILD_CREATE", guild)

    async def deliver(self, interaction):
        """Every session on the server's shard hears it, as when two processes overlap."""
        guild_id = int(interaction.get("guild_id") or 0)  # With no server, it goes to shard 0.
        for session in self.sessions:
            if session.serves(guild_id):
                await session.send("INTERACTION_CREATE", interaction)

    async def announce(self, event, data):
        """Send any event to every session."""
        for session in self.sessions:
            await session.send(event, data)

    def silence(self):
        """Keep the connections open, but send nothing on them, not even a heartbeat's answer.

        What was withheld is replayed when the bot resumes, which `drop` makes it do at once.
        """
        for session in self.sessions:
            session.is_silent = True

    async def invalidate(self):
        """End every session, so that the bot must identify again."""
        for session in list(self.sessions):
            await session.socket.send_json({"op": INVALID_SESSION, "d": False})

    async def drop(self):
        for session in self.sessions:
            await session.socket.close(code=4000)
