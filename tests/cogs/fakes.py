"""A context with no Discord behind it, and the fakes that show screens to it."""

from dataclasses import dataclass, field, replace

import pytest

from bot.chat import clock
from bot.chat.context import Context
from bot.chat.failures import Failure
from bot.chat.live.games import Games
from bot.chat.live.poster import Posted, Poster
from bot.chat.reply import Pressed
from bot.chat.show import Show
from bot.core.denials import Denied
from bot.core.games import Post
from bot.core.markup import Command
from bot.core.screen import Button, Form, Menu, Picker, Screen
from bot.db.tables.live import owed
from tests.support import messages, validation
from tests.support.messages import body_of

MESSAGE = 500  # The id of whatever is pressed or sent.


@dataclass(frozen=True)
class Seen:
    """A screen as a member meets it. One that Discord would refuse cannot be made."""

    screen: Screen
    is_private: bool = False
    is_new: bool = True  # False for a redrawn message.

    def __post_init__(self):
        body = body_of(self.screen, with_pictures=True)
        validation.check({"content": "", "embeds": [], **body}, body)

    @property
    def text(self):
        body = body_of(self.screen, with_pictures=not self.screen.as_text)
        return messages.text_of(body["components"])

    @property
    def buttons(self):
        """The press of each button, menu choice and picker that can be used, by label."""
        rows = [part.choices if isinstance(part, Menu) else part for part in self.screen.parts]
        found = [item for row in rows if isinstance(row, list | tuple) for item in row]
        buttons = {item.label: item.press for item in found if isinstance(item, Button)}
        pickers = {p.placeholder: p.press for p in self.screen.parts if isinstance(p, Picker)}
        return {label: press for label, press in (buttons | pickers).items() if press}

    @property
    def chosen(self):
        """The label that each menu shows, and the id that each picker does."""
        parts = self.screen.parts
        menus = [part for part in parts if isinstance(part, Menu)]
        labels = [b.label for menu in menus for b in menu.choices if b.press == menu.chosen]
        return [*labels, *(p.chosen for p in parts if isinstance(p, Picker) and p.chosen)]


@dataclass(frozen=True, slots=True)
class FakeReply:
    """Cogs answer through `show` and `games`, so anything else asked of this is an error."""

    pressed: Pressed | None


@dataclass(frozen=True, slots=True)
class FakeContext(Context):
    """One command or press. `shown` lists what came of it, and `text` reads the last of those."""

    shown: list[Seen] = field(default_factory=list)
    forms: list[Form] = field(default_factory=list)

    @property
    def text(self):
        return self.shown[-1].text

    @property
    def buttons(self):
        return self.shown[-1].buttons

    @property
    def chosen(self):
        return self.shown[-1].chosen

    async def run(self, command, **options):
        """Call a cog's slash command."""
        self.interaction.extras["context"] = self
        cog = [command.binding] if command.binding else []  # A built command has none.
        await command.callback(*cog, self.interaction, **options)
        assert self.shown, "The command gave no answer."
        return self

    async def press(self, cog, press, picked=None, **answers):
        """Call a cog's handler of a button, of a picker with its choice, or of a filled form."""
        context = replace(self, picked=picked, answers=answers)
        await dict(cog.handlers())[type(press)](context, press)
        assert self.shown or self.forms, "The press got no answer."
        return self


class Together:
    """Several cogs as one, for a screen whose buttons lead into more than one feature."""

    def __init__(self, *cogs):
        self._cogs = cogs

    def handlers(self):
        return [pair for cog in self._cogs for pair in cog.handlers()]

    def __getattr__(self, name):
        return getattr(self._cogs[0], name)


class FakeShow(Show):
    def __init__(self):
        self.amended = []

    async def send(self, context, screen, *, private=True):
        context.shown.append(Seen(screen, private))
        return MESSAGE

    async def tell(self, context, text):
        await self.send(context, Screen([text]))

    async def ask(self, context, form):
        context.forms.append(form)

    async def redraw(self, context, screen, version=None):
        context.shown.append(Seen(screen, context.reply.pressed.is_private, is_new=False))
        return True

    def amend(self, message_id, screen, version):
        self.amended.append(Seen(screen, is_new=False))


class FakeGames(Games):
    """Shows the member their part of a game. `public` and `private` hold what everyone sees."""

    def __init__(self, service, owed, poster):
        self._service, self._owed, self._poster, self._kinds = service, owed, poster, {}
        self.public, self.private = None, {}  # Of the game that changed last; by member.
        self._notices = {}

    @property
    def pings(self):
        return list(self._notices.values())

    def register(self, kind, parts):
        async def check(debt):
            snapshot = await self.advance(kind, debt.subject)
            if snapshot and not snapshot.ref.message_id and parts.screens(snapshot).posts_itself:
                await self._post_itself(parts, snapshot.ref)

        self._kinds[kind] = parts
        self._owed.register(kind, check)

    async def _post_itself(self, parts, ref):
        try:
            await self._poster.post(Post(ref.id, "first", 0, ref.channel_id), self.public.screen)
        except Failure:
            await self._service.run(parts.discard, ref.id)
        else:
            await self._service.run(parts.set_address, ref.id, ref.channel_id, MESSAGE)

    async def post(self, context, snapshot):
        ref = snapshot.ref
        self.publish(snapshot)
        context.shown.append(self.public)
        await self._service.run(self._kinds[ref.kind].set_address, ref.id, ref.channel_id, MESSAGE)

    async def answer(self, context, snapshot):
        self.publish(snapshot)
        is_private = context.reply.pressed.is_private
        seen = self.private[context.visit.user_id] if is_private else self.public
        context.shown.append(Seen(seen.screen, is_private, is_new=False))

    async def reopen(self, context, snapshot):
        self.publish(snapshot)
        context.shown.append(self.private.get(context.visit.user_id, self.public))

    async def take_owed(self):
        """For a test: the kind and id of each game that became owed since it last asked."""
        query = owed.delete().where(owed.c.subject != owed.c.guild_id)
        rows = await self._service.run(lambda tx: tx.execute(query.returning(owed)).all())
        return [(row.kind, row.subject) for row in rows]

    def publish(self, snapshot):
        kind = self._kinds[snapshot.ref.kind]
        update = kind.screens(snapshot)
        if update.public:
            self.public, self.private = Seen(update.public.build()), {}
        self.private |= {user: Seen(frame.build(), True) for user, frame in update.private.items()}
        for notice in update.notices:
            key = snapshot.ref.id, notice.topic
            self._notices.setdefault(key, Seen(notice.build("https://link")))
        kind.after(snapshot)

    async def advance(self, kind, game_id, proof=None):
        """For a test: do what the loop of owed work would."""
        job = self._kinds[kind].advance
        if snapshot := await self._service.run(job, game_id, clock.now(), proof):
            self.publish(snapshot)
        return snapshot


class FakePoster(Poster):
    def __init__(self):
        self.posted = []  # As (channel id, Seen).

    async def post(self, post, screen, senders=()):
        self.posted.append((post.channel_id, Seen(screen)))
        return Posted(replace(post, message_id=MESSAGE))


async def why_not(request):
    """The reason that a command or a press is denied, as it must be."""
    with pytest.raises(Denied) as denial:
        await request
    return denial.value.why


class FakeDirectory:
    privacy_policy, owners = "https://example.com/(privacy)", (1,)

    def commands_for(self, context):
        return [Command("help", "Start a game, or learn how to play", 1)]
