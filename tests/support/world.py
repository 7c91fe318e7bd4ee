"""A simulated server with the real bot in it. Every interaction must be answered."""

import discord
from simcord.actors import _component_interaction
from simcord.builders import UserHandle

from bot.client import Bot
from bot.demo.page import always_there
from tests.support import messages
from tests.support.players import Players


def new_bot(service, **wanted):
    return Bot(service, pulse=always_there, **wanted)


class Seen:
    """A message, read afresh at every look."""

    def __init__(self, env, message):
        self._env, self.id = env, message.id
        self.channel_id = getattr(message, "channel_id", None) or message.channel.id

    @property
    def stored(self):
        return self._env.backend.get_message(self.channel_id, self.id)

    @property
    def text(self):
        return messages.text_of(self.stored.components)

    @property
    def buttons(self):
        return messages.buttons_of(self.stored.components)

    @property
    def rows(self):
        """The labels of each row of buttons, disabled ones too."""
        rows = (part for part in messages.walk(self.stored.components) if part["type"] == 1)
        return [[button["label"] for button in row["components"]] for row in rows]

    @property
    def alt_texts(self):
        return messages.alt_texts_of(self.stored.components)

    @property
    def is_private(self):
        return bool(self.stored.flags & 64)


class World(Players):
    def __init__(self, env, service):
        self.env, self.service = env, service
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.first, self.second, self.third = map(self.member, ("Ann", "Bob", "Cy"))
        role = self.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.member("Admin", roles=[role])
        self.dealer = UserHandle(env, env.backend.bot_user)
        self.locales, self.server_locale = {}, "en-US"
        self._speak_locales()

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def _speak_locales(self):
        """simcord's members all speak English, so their locales are put in on the way."""
        parsers = self.env.bot._connection.parsers
        hear = parsers["INTERACTION_CREATE"]

        def translated(data):
            user = data.get("member", data)["user"]
            data["locale"] = self.locales.get(int(user["id"]), "en-US")
            if "guild_id" in data:
                data["guild_locale"] = self.server_locale
            hear(data)

        parsers["INTERACTION_CREATE"] = translated

    def _answer(self, result):
        """The last message that the interaction sent, or else the one that it redrew."""
        assert result.acknowledged
        message = result.followups[-1] if result.followups else result.response
        return Seen(self.env, message) if message else None

    async def command(self, member, name, /, channel=None, **options):
        """The command's own answer, and not a panel that follows it."""
        result = await member.slash(channel or self.channel, name, **options)
        return Seen(self.env, result.response) if result.response else self._answer(result)

    async def press(self, member, message, label):
        return await self.press_id(member, message, message.buttons[label])

    async def press_id(self, member, message, custom_id):
        """Press an id even if it has left the message, which simcord's own click refuses."""
        age = self.env.now() - discord.utils.snowflake_time(message.id)
        self.jump(max(1 - age.total_seconds(), 0))  # A member reads a new message first.
        data = {"custom_id": custom_id, "component_type": messages.BUTTON}
        return self._answer(await _component_interaction(member, message.stored, data))

    def public(self):
        found = (Seen(self.env, message) for message in self.channel.history())
        return [message for message in found if not message.is_private]

    def private(self, member, words=""):
        found = (Seen(self.env, message) for message in self.channel.history(viewer=member))
        return [message for message in found if message.is_private and words in message.text]

    def panels(self, member):
        return self.private(member, "Score:")

    def pings(self):
        """Whom each message was allowed to notify. Every post and edit must say."""
        sent = (request.json for request in self.env.http_requests)
        bodies = [body.get("data", body) for body in sent if isinstance(body, dict)]
        allowed = [body["allowed_mentions"] for body in bodies if "components" in body]
        assert all(mentions["parse"] == [] for mentions in allowed)
        return [int(user) for mentions in allowed for user in mentions["users"]]

    async def thread(self):
        await self.env.bot.http.start_thread_without_message(
            self.channel.id, name="side", auto_archive_duration=60, type=11
        )
        return self.channel.threads[-1]

    def jump(self, seconds):
        """Move the clock and run nothing."""
        self.env.backend.advance_clock(seconds)

    async def skip(self, seconds):
        """Jump ahead, and let the timed work run. To a running clock the jump is downtime."""
        self.jump(seconds - 5)
        await self.pass_time(5)

    async def pass_time(self, seconds):
        """Let time pass, with the timed work."""
        for left in range(seconds, 0, -5):
            self.jump(min(left, 5))
            await self.tick()

    async def tick(self):
        with self.env._bot_scope():  # Only work begun in here sees the simulated time.
            self.env.bot.tick()
        await self.env.settle()

    async def restart(self, down_for=0, **wanted):
        self.env.backend.advance_clock(down_for)
        await self.env.restart_bot(new_bot(self.service, **wanted))
        self._speak_locales()
        await self.tick()
