"""The doctor's `--channel`: a screen of each layout is posted, edited and deleted."""

import secrets
from collections.abc import AsyncIterator
from dataclasses import replace

from bot.chat.failures import Failure, persist
from bot.chat.rest import Rest
from bot.client import Bot
from bot.core.screen import GREY, Address, Pings, Screen
from bot.findings import Finding, Verdict
from bot.language import ENGLISH
from tests.samples import samples

_TRIES = 5
_NO_ACCESS = (
    "Check the id, and give the bot View Channel and Send Messages there "
    "(in a thread, Send Messages in Threads)."
)


class _LeftBehind(Exception):
    """A deletion failed. Going on could fill the channel with screens."""


def layouts() -> dict[str, Screen]:
    """The largest sample for each mix of parts. Posting every sample would take minutes."""
    largest = {}
    for name, screen in sorted(samples(ENGLISH).items(), key=lambda sample: _size(sample[1])):
        largest[frozenset(map(type, screen.parts)), screen.as_text] = name, screen
    return dict(sorted(largest.values()))


def _size(screen: Screen) -> int:
    return sum(len(part) if isinstance(part, list) else 1 for part in screen.parts)


async def rehearse(bot: Bot, channel_id: int) -> AsyncIterator[Finding]:
    for name, screen in layouts().items():
        bot.rest.refused_picture = None
        try:
            await _post_edit_and_delete(bot.rest, channel_id, replace(screen, pings=Pings()))
        except _LeftBehind as left:
            text = f"A test message could not be deleted ({left}). Delete it yourself."
            yield Finding(Verdict.FAILURE, "Channel", text)
            return
        except Failure as failure:
            if failure.status == 429:
                text = "Discord has blocked this address for now. Try again later."
                yield Finding(Verdict.FAILURE, "Channel", text)
                return
            if failure.status in (403, 404):
                yield Finding(Verdict.FAILURE, "Channel", f"Refused ({failure}). {_NO_ACCESS}")
                return
            yield Finding(Verdict.FAILURE, name, f"Discord refused it ({failure}).")
        else:
            yield _finding(name, bot.rest.refused_picture)


async def _post_edit_and_delete(rest: Rest, channel_id: int, screen: Screen) -> None:
    nonce = secrets.token_hex(8)
    posted = await persist(
        lambda: rest.post_in_channel(channel_id, screen, nonce), tries=_TRIES, longest_wait=5
    )
    address, edited = Address(0, channel_id, posted), replace(screen, accent=GREY)
    try:
        await persist(lambda: rest.edit_in_channel(address, edited), tries=_TRIES, longest_wait=5)
    finally:
        try:
            await persist(lambda: rest.delete_in_channel(address), tries=_TRIES, longest_wait=5)
        except Failure as failure:
            raise _LeftBehind(failure) from None


def _finding(name: str, refusal: Failure | None) -> Finding:
    if refusal is None:
        return Finding(Verdict.OK, name, "Posted, edited and deleted.")
    text = f"Discord refused its picture ({refusal}), so players would get text."
    if refusal.is_the_content:
        return Finding(Verdict.FAILURE, name, text)
    return Finding(Verdict.WARNING, name, f"{text} Give the bot Attach Files there.")
