"""A server's roles and channels behind the kit's mock of Discord, and its timed work."""

from collections import defaultdict
from types import SimpleNamespace

from discord import Permissions

from bot.transport.access import Access, Role
from bot.transport.failures import UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_ROLE, Failure
from tests.cogs.fakes import FakeContext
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
        self.channels = {number: {"id": number, "type": 0} for number in (HERE, ELSEWHERE)}
        self.add_role(SERVER, position=0, **{name: True for name, on in POSTING if on})
        self.add_role(BOT_ROLE, position=10, manage_roles=True)
        self.add_role(ADMIN_ROLE, position=5, manage_roles=True)
        rest = kit.rest
        rest.server.side_effect = lambda _: {
            "id": SERVER,
            "owner_id": OWNER,
            "roles": list(self.roles.values()),
        }
        rest.member.return_value = {"roles": [str(BOT_ROLE)]}
        rest.channel.side_effect = self._channel
        rest.give_role.side_effect = lambda _, user, role: self._of(user, role).add(role)
        rest.take_role.side_effect = lambda _, user, role: self._of(user, role).discard(role)

    def add_role(self, number, position=1, mentionable=True, managed=False, **permissions):
        """Returns it as a command's option."""
        self.roles[number] = {
            "id": number,
            "position": position,
            "permissions": Permissions(**permissions).value,
            "mentionable": mentionable,
            "managed": managed,
        }
        return SimpleNamespace(id=number)

    def overwrite(self, channel_id, target, allow=(), deny=()):
        allow, deny = (Permissions(**dict.fromkeys(names, True)).value for names in (allow, deny))
        overwrites = self.channels[channel_id].setdefault("permission_overwrites", [])
        overwrites.append({"id": str(target), "allow": str(allow), "deny": str(deny)})

    def holders(self, role):
        return sorted(user for user, roles in self.held.items() if role.id in roles)

    def admin(self, user=ADMIN, may=None, bot_may=POSTING, **facts):
        """A manager's context."""
        plain = self._fake_context(user, is_manager=True, **facts)
        access = Access(
            permissions=(may or Permissions(manage_guild=True)).value,
            role_ids=frozenset([ADMIN_ROLE]),
            app_permissions=bot_may.value,
            roles={number: Role.read(role) for number, role in self.roles.items()},
        )
        return FakeContext(plain.visit, plain.reply, access)

    async def wait_until(self, moment):
        """Move the clock, and run whatever timed work has asked to run by then."""
        self._time.now = at(moment)
        self._kit.schedule.tick()
        await self._kit.tasks.finish()

    def _channel(self, number):
        if number not in self.channels:
            raise Failure(404, {"code": UNKNOWN_CHANNEL})
        return self.channels[number]

    def _of(self, user, role):
        if user in self.has_left or role not in self.roles:
            raise Failure(404, {"code": UNKNOWN_MEMBER if role in self.roles else UNKNOWN_ROLE})
        return self.held[user]
