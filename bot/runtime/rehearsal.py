"""The doctor's `--channel`: a screen of each layout is posted, edited and deleted."""

import secrets
from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import replace

import discord

from bot.figures import Figures
from bot.findings import Finding, Verdict
from bot.language import ENGLISH
from bot.screens.samples import samples
from bot.transport.failures import Failure, persist
from bot.transport.requests import Request, Response
from bot.transport.rest import Rest
from bot.transport.screen import GREY, Address, Pings, Screen
from bot.transport.wire import HttpWire

_TRIES = 5
_NO_ACCESS = (
    "Check the id, and give the bot View Channel and Send Messages there "
    "(in a thread, Send Messages in Threads)."
)


class _LeftBehind(Exception):
    """A deletion failed. Going on could fill the channel with screens."""


class _WatchedWire(HttpWire):
    """Notes refused pictures, which the transport would replace with text and carry on."""

    refusal: Failure | None = None

    async def send(self, request: Request) -> Response:
        response = await super().send(request)
        if request.files and response.status >= 400:
            failure = Failure(response.status, response.body)
            if failure.may_be_the_upload:
                self.refusal = failure
        return response

    async def aclose(self) -> None:
        await self.close()


def layouts() -> dict[str, Screen]:
    """The largest sample for each mix of parts. Posting every sample would take minutes."""
    largest = {}
    for name, screen in sorted(samples(ENGLISH).items(), key=lambda sample: _size(sample[1])):
        largest[frozenset(map(type, screen.parts)), screen.as_text] = name, screen
    return dict(sorted(largest.values()))


def _size(screen: Screen) -> int:
    return sum(len(part) if isinstance(part, list) else 1 for part in screen.parts)


async def rehearse(client: discord.Client, channel_id: int) -> AsyncIterator[Finding]:
    async with aclosing(_WatchedWire(client.http)) as wire:
        rest = Rest(wire, Figures())
        for name, screen in layouts().items():
            wire.refusal = None
            try:
                await _post_edit_and_delete(rest, channel_id, replace(screen, pings=Pings()))
            except _LeftBehind as left:
                text = f"A test message could not be deleted ({left}). Delete it yourself."
                yield Finding(Verdict.FAILURE, "Channel", text)
                return
            except Failure as failure:
                if rest.is_paused:
                    text = "Discord has blocked this address for now. Try again later."
                    yield Finding(Verdict.FAILURE, "Channel", text)
                    return
                if failure.status in (403, 404):
                    yield Finding(Verdict.FAILURE, "Channel", f"Refused ({failure}). {_NO_ACCESS}")
                    return
                yield Finding(Verdict.FAILURE, name, f"Discord refused it ({failure}).")
            else:
                yield _finding(name, wire.refusal)


async def _post_edit_and_delete(rest: Rest, channel_id: int, screen: Screen) -> None:
    nonce = secrets.token_hex(8)
    posted = await persist(lambda: rest.post_in_channel(channel_id, screen, nonce), tries=_TRIES)
    address, edited = Address(0, channel_id, posted), replace(screen, accent=GREY)
    try:
        await persist(lambda: rest.edit_in_channel(address, edited), tries=_TRIES)
    finally:
        try:
            await persist(lambda: rest.delete_in_channel(address), tries=_TRIES)
        except Failure as failure:
            raise _LeftBehind(failure) from None


def _finding(name: str, refusal: Failure | None) -> Finding:
    if refusal is None:
        return Finding(Verdict.OK, name, "Posted, edited and deleted.")
    text = f"Discord refused its picture ({refusal}), so players would get text."
    if refusal.is_the_content:
        return Finding(Verdict.FAILURE, name, text)
    return Finding(Verdict.WARNING, name, f"{text} Give the bot Attach Files there.")
