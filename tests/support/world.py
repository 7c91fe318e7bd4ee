"""A simulated server with the real bot in it. Every interaction must be answered."""

from simcord.actors import _component_interaction

from bot.client import Bot
from tests.support import messages
from tests.support.games import everything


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
    def alt_texts(self):
        return messages.alt_texts_of(self.stored.components)

    @property
    def is_private(self):
        return bool(self.stored.flags & 64)


class World:
    def __init__(self, env, service):
        self.env, self.service = env, service
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.first, self.second, self.third = map(self.member, ("first", "second", "third"))

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def _answer(self, result):
        assert result.acknowledged
        return Seen(self.env, result.followups[-1] if result.deferred else result.response)

    async def command(self, member, name, /, channel=None, **options):
        return self._answer(await member.slash(channel or self.channel, name, **options))

    async def press(self, member, message, label):
        return await self.press_id(member, message, message.buttons[label])

    async def press_id(self, member, message, custom_id):
        """Press an id even if it has left the message, which simcord's own click refuses."""
        data = {"custom_id": custom_id, "component_type": messages.BUTTON}
        return self._answer(await _component_interaction(member, message.stored, data))

    async def fill(self, member, board, slots=range(1, 17)):
        for slot in slots:
            await self.press(member, board, f"{slot:02}")

    def public(self):
        found = (Seen(self.env, message) for message in self.channel.history())
        return [message for message in found if not message.is_private]

    def panels(self, member):
        found = (Seen(self.env, message) for message in self.channel.history(viewer=member))
        return [message for message in found if message.is_private and "Score:" in message.text]

    async def stored(self):
        return await self.service.run(everything)

    async def restart(self, down_for=0):
        self.env.backend.advance_clock(down_for)
        await self.env.restart_bot(Bot(self.service))
