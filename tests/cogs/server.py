"""A server's roles and channels as discord.py caches them, and its timed work."""

from collections import defaultdict
from types import SimpleNamespace

import discord
from discord import Permissions

from bot.chat.failures import UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_ROLE, Failure
from bot.client import INTENTS
from bot.core.owed import Shards
from tests.support import payloads
from tests.support.games import at

SERVER, HERE, ELSEWHERE = 1, 1, 5  # The ids that `visit` gives, and another channel.
ADMIN, OWNER = 99, 98
BOT_ROLE, ADMIN_ROLE = 20, 21
POSTING = Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)


class FakeServer:
    """Edit `roles`, `channels` and `has_left` as an admin would."""

    def __init__(self, kit, time, fake_context):
        self._kit, self._time, self._fake_context = kit, time, fake_context
        self.roles, self.held, self.has_left = {}, defaultdict(set), set()
        self.joined_at = {}
        self.channels = {
            number: payloads.channel(number, guild_id=SERVER) for number in (HERE, ELSEWHERE)
        }
        self.add_role(SERVER, position=0, **{name: True for name, on in POSTING if on})
        self.add_role(BOT_ROLE, position=10, manage_roles=True)
        self.add_role(ADMIN_ROLE, position=5, manage_roles=True)
        self._state, api = discord.Client(intents=INTENTS)._connection, kit.api
        self._state.user = discord.ClientUser(
            state=self._state, data=payloads.user(payloads.BOT_ID)
        )
        kit.presence.server.side_effect = lambda _: self._cached()
        api.member.side_effect = self._member
        api.channel.side_effect = self._channel
        api.give_role.side_effect = lambda member, role: self._of(member.id, role).add(role)
        api.take_role.side_effect = lambda member, role: self._of(member.id, role).discard(role)

    def add_role(self, number, position=1, mentionable=True, managed=False, **permissions):
        """Returns it as a command's option."""
        self.roles[number] = {
            "id": number,
            "name": "Role",
            "position": position,
            "permissions": Permissions(**permissions).value,
            "mentionable": mentionable,
            "managed": managed,
        }
        return SimpleNamespace(id=number)

    def overwrite(self, channel_id, target, allow=(), deny=()):
        allow, deny = (Permissions(**dict.fromkeys(names, True)).value for names in (allow, deny))
        overwrites = self.channels[channel_id].setdefault("permission_overwrites", [])
        overwrites.append(
            {
                "id": str(target),
                "type": int(target == payloads.BOT_ID),
                "allow": str(allow),
                "deny": str(deny),
            }
        )

    def holders(self, role):
        return sorted(user for user, roles in self.held.items() if role.id in roles)

    def admin(self, user=ADMIN, may=None, bot_may=POSTING, **facts):
        """A manager's context."""
        context = self._fake_context(user, is_manager=True, **facts)
        self.held[user].add(ADMIN_ROLE)
        context.interaction.user = self._member(self._cached(), user)
        context.interaction.permissions = may or Permissions(manage_guild=True)
        context.interaction.app_permissions = bot_may
        return context

    async def wait_until(self, moment):
        """Move the clock, and run whatever timed work has asked to run by then."""
        self._time.now, self._time.shards = at(moment), Shards(1, frozenset({0}))
        self._kit.owed.tick()
        await self._kit.tasks.finish()
        self._time.shards = Shards(1, frozenset())

    def _cached(self):
        bot = payloads.member(user=payloads.user(payloads.BOT_ID), roles=[BOT_ROLE])
        data = {"id": SERVER, "owner_id": OWNER, "members": [bot], "member_count": 1}
        data |= {"roles": list(self.roles.values()), "channels": list(self.channels.values())}
        return discord.Guild(data=data, state=self._state)

    def _member(self, server, user):
        if user in self.has_left:
            raise Failure(404, UNKNOWN_MEMBER)
        data = payloads.member(user=payloads.user(user), roles=list(self.held[user]))
        data["joined_at"] = self.joined_at.get(user, data["joined_at"])
        return discord.Member(data=data, guild=server, state=self._state)

    def _channel(self, server, number):
        if number not in self.channels:
            raise Failure(404, UNKNOWN_CHANNEL)
        if self.channels[number]["type"] != payloads.THREAD:
            return server.get_channel(number)
        counts = {"owner_id": 1, "message_count": 0, "member_count": 0}
        data = payloads.channel(number, payloads.THREAD, SERVER) | counts
        state = data["thread_metadata"] | self.channels[number].get("thread_metadata", {})
        data |= self.channels[number] | {"thread_metadata": state}
        return discord.Thread(data=data, guild=server, state=self._state)

    def _of(self, user, role):
        if user in self.has_left or role not in self.roles:
            raise Failure(404, UNKNOWN_MEMBER if role in self.roles else UNKNOWN_ROLE)
        return self.held[user]
