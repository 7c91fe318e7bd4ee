"""Each request that the bot makes is the one that discord.py makes, down to its headers."""

import inspect
import io
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import NamedTuple, get_args

import discord
from discord import ui

from bot.figures import Figures
from bot.language import ENGLISH
from bot.screens.samples import samples
from bot.transport import components
from bot.transport.context import read_token
from bot.transport.press import Press
from bot.transport.requests import Endpoint
from bot.transport.rest import ORIGINAL, Answer, Rest
from bot.transport.screen import (
    Address,
    Button,
    Divider,
    Menu,
    Part,
    Picture,
    Pings,
    Screen,
    Style,
)
from bot.transport.wire import HttpWire
from tests.support import payloads
from tests.support.payloads import CHANNEL_ID, GUILD_ID
from tests.support.process import TOKEN
from tests.support.stage import redirect


@dataclass(frozen=True)
class Pick(Press):
    name = "pick"
    number: int


WORDS = Screen(
    [
        "Hello, <@1> and <@&2>, ♠ and ü.",
        Divider(),
        [Button("One", Pick(1), Style.GREEN), Button("Off")],
        Menu([Button("Two", Pick(2)), Button("Three", Pick(3))], Pick(3)),
    ],
    pings=Pings([1], [2]),
)
PICTURES = Screen([Picture(lambda: b"\x89PNG one", "One", caption="A"), Picture(bytes, "Two")])


def as_items(screen):
    """A screen as discord.py's own items, files and mentions."""
    items, files = [], []
    for row, part in enumerate(screen.parts):
        if isinstance(part, Picture):
            name = f"picture{len(files)}.png"
            files.append(discord.File(io.BytesIO(b"\x89PNG"), name, description=part.alt))
            item = discord.MediaGalleryItem(f"attachment://{name}", description=part.alt)
            items.append(ui.MediaGallery(item))
            part = part.caption
        if isinstance(part, Divider):
            items.append(ui.Separator())
        elif isinstance(part, Menu):
            options = [
                discord.SelectOption(label=label, value=press.id, default=press == part.chosen)
                for label, press, _ in part.choices
                if press
            ]
            items.append(ui.ActionRow(ui.Select(custom_id=f"menu:{row}", options=options)))
        elif part and isinstance(part, str):
            items.append(ui.TextDisplay(part))
        elif part:
            buttons = [
                ui.Button(
                    label=label,
                    style=discord.ButtonStyle(style),
                    custom_id=press.id if press else f"off:{row}:{number}",
                    disabled=not press,
                )
                for number, (label, press, style) in enumerate(part)
            ]
            items.append(ui.ActionRow(*buttons))
    view = ui.LayoutView().add_item(ui.Container(*items, accent_colour=screen.accent))
    view.stop()
    mentions = discord.AllowedMentions.none()
    mentions.users = list(map(discord.Object, screen.pings.users))
    mentions.roles = list(map(discord.Object, screen.pings.roles))
    return {"view": view, "allowed_mentions": mentions, "files": files}


def as_edit(screen):
    items = as_items(screen)
    return {"attachments": items.pop("files"), **items}


class Both:
    """The bot's client and discord.py's, each given an interaction of its own for every request."""

    def __init__(self, standin, client, rest):
        self.standin, self.client, self.rest = standin, client, rest
        self.channel = client.get_partial_messageable(CHANNEL_ID)

    async def compare(self, ours, theirs, *, after=None):
        """Each is given a press, once `after(token)` has answered it, and what that returned."""
        sent = []
        for make, is_ours in (ours, True), (theirs, False):
            message = payloads.message({"flags": payloads.COMPONENTS_V2})
            data = (await self.standin.press(1, message, "pick:1", wait=False)).interaction
            token = read_token(data)
            made = await after(token) if after else int(message["id"])
            bare = {name: value for name, value in data.items() if name != "message"}
            interaction = discord.Interaction(data=bare, state=self.client._connection)
            count = len(self.standin.log)
            await make(token if is_ours else interaction, made)
            [entry] = self.standin.log[count:]
            assert entry.applied
            sent.append(shape(entry))
        assert sent[0] == with_our_differences(sent[1], self.client.http.user_agent)


class Shape(NamedTuple):
    method: str
    target: str
    headers: dict
    parts: list
    body: dict | None


def shape(entry):
    """All that was sent, but for ids, the form's random boundary, and the sizes that follow."""
    headers = {name: re.sub("boundary=.*", "", value) for name, value in entry.headers.items()}
    if entry.body is not None:
        del headers["Content-Length"]
    heads = [set(head.split(b"\r\n")) for head in entry.heads]
    target = re.sub(r"\d{17,}", "ID", entry.target)
    return Shape(entry.method, target, headers, heads, entry.body)


def with_our_differences(theirs, user_agent):
    """Every way in which the bot departs from discord.py, with its reason from Discord's docs."""
    # Reference, "User Agent": a request without the DiscordBot one may be blocked. discord.py
    # sends aiohttp's own with an interaction's token.
    if "Authorization" not in theirs.headers:
        theirs.headers["User-Agent"] = user_agent
    # Message resource, "Create Message": `content` is optional, and cannot be used with
    # Components V2. discord.py sends a null one with some new messages.
    if theirs.method == "POST":
        assert theirs.body.get("data", theirs.body).pop("content", None) is None
    return theirs


@asynccontextmanager
async def both_clients(standin):
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(TOKEN)
        wire = HttpWire(client.http)
        try:
            yield Both(standin, client, Rest(wire, Figures()))
        finally:
            await wire.close()


async def first_answers(both):
    rest = both.rest
    for private in True, False:
        await both.compare(
            lambda token, _, p=private: rest.answer(token, Answer.THINKING, private=p),
            lambda press, _, p=private: press.response.defer(thinking=True, ephemeral=p),
        )
    await both.compare(
        lambda token, _: rest.answer(token, Answer.NO_CHANGE_YET),
        lambda press, _: press.response.defer(),
    )


async def screens_by_token(both, screen):
    rest = both.rest

    def deferred(token):
        return rest.answer(token, Answer.NO_CHANGE_YET)

    async def followed_up(token):
        await deferred(token)
        return await rest.follow_up(token, screen, True)

    for private in True, False:
        await both.compare(
            lambda token, _, p=private: rest.answer(token, Answer.NEW_MESSAGE, screen, private=p),
            lambda press, _, p=private: press.response.send_message(
                **as_items(screen), ephemeral=p
            ),
        )
        await both.compare(
            lambda token, _, p=private: rest.follow_up(token, screen, p),
            lambda press, _, p=private: press.followup.send(**as_items(screen), ephemeral=p),
            after=deferred,
        )
    await both.compare(
        lambda token, _: rest.answer(token, Answer.UPDATE, screen),
        lambda press, _: press.response.edit_message(**as_edit(screen)),
    )
    await both.compare(
        lambda token, _: rest.edit(token, ORIGINAL, screen),
        lambda press, _: press.edit_original_response(**as_edit(screen)),
        after=deferred,
    )
    await both.compare(
        lambda token, sent: rest.edit(token, sent, screen),
        lambda press, sent: press.followup.edit_message(sent, **as_edit(screen)),
        after=followed_up,
    )
    await both.compare(
        lambda token, _: rest.original(token),
        lambda press, _: press.original_response(),
        after=deferred,
    )
    await both.compare(
        lambda token, _: rest.delete(token, ORIGINAL),
        lambda press, _: press.delete_original_response(),
        after=deferred,
    )
    await both.compare(
        rest.delete, lambda press, sent: press.followup.delete_message(sent), after=followed_up
    )


async def screens_by_channel(both, screen):
    rest, channel = both.rest, both.channel
    await both.compare(
        lambda *_: rest.post_in_channel(CHANNEL_ID, screen, "once"),
        lambda *_: channel.send(**as_items(screen), nonce="once"),
    )
    await both.compare(
        lambda _, message: rest.edit_in_channel(Address(0, CHANNEL_ID, message), screen),
        lambda _, message: channel.get_partial_message(message).edit(**as_edit(screen)),
    )
    await both.compare(
        lambda _, message: rest.delete_in_channel(Address(0, CHANNEL_ID, message)),
        lambda _, message: channel.get_partial_message(message).delete(),
    )


async def look_ups_and_roles(both):
    rest, http, role = both.rest, both.client.http, both.standin.add_role().id
    for ours, theirs, arguments in (
        (rest.channel, http.get_channel, [CHANNEL_ID]),
        (rest.server, lambda server: http.get_guild(server, with_counts=False), [GUILD_ID]),
        (rest.member, http.get_member, [GUILD_ID, 1]),
        (rest.give_role, http.add_role, [GUILD_ID, 1, role]),
        (rest.take_role, http.remove_role, [GUILD_ID, 1, role]),
        (rest.whoami, lambda: http.request(discord.http.Route("GET", "/users/@me")), []),
    ):
        await both.compare(
            lambda *_, call=ours, given=arguments: call(*given),
            lambda *_, call=theirs, given=arguments: call(*given),
        )


async def test_every_kind_of_request_is_the_librarys(standin, monkeypatch, complaints):
    redirect(monkeypatch, standin)
    monkeypatch.setattr("bot.transport.wire._BOT_REQUESTS_A_SECOND", 10_000)
    endpoints, methods, send = set(), set(), HttpWire.send

    def watch(name, method):
        def watched(*arguments, **options):
            methods.add(name)
            return method(*arguments, **options)

        monkeypatch.setattr(Rest, name, watched)

    def noting_the_endpoint(wire, request):
        endpoints.add(request.endpoint)
        return send(wire, request)

    public = [m for m in inspect.getmembers(Rest, inspect.iscoroutinefunction) if m[0][0] != "_"]
    for name, method in public:
        watch(name, method)
    monkeypatch.setattr(HttpWire, "send", noting_the_endpoint)
    async with both_clients(standin) as both:
        await first_answers(both)
        for screen in WORDS, PICTURES:
            await screens_by_token(both, screen)
            await screens_by_channel(both, screen)
        await look_ups_and_roles(both)
    kinds = {exchange.kind for exchange in standin.exchanges.values()} - {None}
    assert (endpoints, methods, kinds) == (set(Endpoint), set(dict(public)), set(Answer))


def test_the_compared_screens_hold_every_kind_of_part():
    kinds = {getattr(kind, "__origin__", kind) for kind in get_args(Part)}
    assert {type(part) for part in [*WORDS.parts, *PICTURES.parts]} == kinds


async def test_every_kind_of_screen_gives_the_librarys_components():
    for name, screen in samples(ENGLISH).items():
        ours = components.message(screen, with_pictures=True)["components"]
        assert ours == as_items(screen)["view"].to_components(), name
