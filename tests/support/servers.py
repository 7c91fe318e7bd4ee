"""The stand-in's servers: their roles, who holds them, and who may give them."""

import asyncio
import copy
from collections import defaultdict

from tests.support import payloads
from tests.support.wire import Refusal


class Servers:
    """The routes under `/guilds`. Everyone is a member of every server until they leave it."""

    def __init__(self, gateway):
        self._gateway = gateway
        self._roles, self._told = {}, {}
        gateway.roles_of = self._roles.get
        self._held = defaultdict(set)
        self.joined_at = {}  # Of those who have come back.
        self.left = set()  # Pairs of a server's id and a user's.

    def roles(self, guild_id):
        """Each role's JSON by id, starting with @everyone and the bot's own."""
        if guild_id not in self._roles:
            self._roles[guild_id] = {int(r["id"]): r for r in payloads.first_roles(guild_id)}
            self._held[guild_id, payloads.BOT_ID].add(payloads.bot_role_id(guild_id))
        return self._roles[guild_id]

    def held(self, guild_id, user_id):
        """The ids of a member's roles, as a set that a test may change."""
        known, held = self.roles(guild_id), self._held[guild_id, user_id]
        held.intersection_update(known)
        return held

    def member(self, guild_id, user_id, **more):
        known = self.roles(guild_id)
        roles = sorted(role for role in self._held.get((guild_id, user_id), ()) if role in known)
        if joined_at := self.joined_at.get((guild_id, user_id)):
            more["joined_at"] = joined_at
        return payloads.member(roles=list(map(str, roles)), **more)

    async def announce_changes(self):
        """Tell the gateway of roles that a test has added, changed or deleted."""
        for guild_id, roles in list(self._roles.items()):
            if guild_id in self._gateway.guild_ids and self._told.get(guild_id) != roles:
                self._told[guild_id] = copy.deepcopy(roles)
                server = {"id": str(guild_id), "name": "Server", "owner_id": str(payloads.OWNER_ID)}
                await self._gateway.announce("GUILD_UPDATE", server | {"roles": [*roles.values()]})

    def get_member(self, request, *_):
        guild_id, user_id = self._member(request)
        return self.member(guild_id, user_id, user=payloads.user(user_id))

    def create_role(self, request, body, _):
        """The gateway tells of it only after the reply."""
        guild_id, role_id = self._server(request), payloads.snowflake()
        powers = body.get("permissions", payloads.TO_CHAT)  # Discord's default is @everyone's.
        role = payloads.role(role_id, body["name"], position=1, permissions=powers)
        self.roles(guild_id)[role_id] = role
        event = self._gateway.announce("GUILD_ROLE_CREATE", {"guild_id": guild_id, "role": role})
        asyncio.get_running_loop().call_later(0.02, asyncio.ensure_future, event)
        return role

    def change_role(self, request, *_):
        """Give or take a role. Doing either twice is no error."""
        guild_id, user_id = self._member(request)
        roles, role_id = self.roles(guild_id), int(request.match_info["role"])
        if role_id not in roles or role_id == guild_id:
            raise Refusal(10011)
        own = [roles[key] for key in (guild_id, *self.held(guild_id, payloads.BOT_ID))]
        enough = payloads.MANAGE_ROLES | payloads.ADMINISTRATOR
        may_manage = any(int(role["permissions"]) & enough for role in own)
        is_below = roles[role_id]["position"] < max(role["position"] for role in own)
        if not (may_manage and is_below) or roles[role_id]["managed"]:
            raise Refusal(50013)
        held = self.held(guild_id, user_id)
        (held.add if request.method == "PUT" else held.discard)(role_id)

    def _server(self, request):
        guild_id = int(request.match_info["guild"])
        if guild_id not in self._gateway.guild_ids:
            raise Refusal(10004)
        return guild_id

    def _member(self, request):
        member = self._server(request), int(request.match_info["user"])
        if member in self.left:
            raise Refusal(10007)
        return member
