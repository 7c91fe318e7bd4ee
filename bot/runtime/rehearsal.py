"""The doctor's `--channel`: a few screens of a game are posted, edited and deleted."""

import secrets
from collections.abc import AsyncIterator
from dataclasses import replace

from bot.chat.api import Api
from bot.chat.failures import Failure, retry
from bot.client import Bot
from bot.coach import reviews
from bot.core.members import Member, Player
from bot.core.parts import Parts
from bot.core.screen import GREY, Address, Pings, Screen
from bot.engine import Deck
from bot.features.solitaire.board_screens import playing
from bot.features.solitaire.model import Board, SolitaireGame, Status
from bot.features.solitaire.result_screens import result
from bot.features.solitaire.widgets import solitaire_rules
from bot.findings import Finding, Verdict
from bot.language import ENGLISH

_TRIES = 5
_NO_ACCESS = (
    "Check the id, and give the bot View Channel and Send Messages there "
    "(in a thread, Send Messages in Threads)."
)


class _LeftBehind(Exception):
    """A deletion failed. Going on could fill the channel with screens."""


def layouts(parts: Parts) -> dict[str, Screen]:
    """A few screens from a game that the coach plays."""
    played, player = reviews.play(Deck.shuffled()), Member(1, "Coach")
    begun = SolitaireGame(1, 1, player.id, str(played.deck), moves=played.moves[:6])
    score = played.score
    ended = replace(begun, moves=played.moves, status=Status.FINISHED, score=score, par=score)
    board = Board(begun, Player(), player)
    return {
        "Board": playing(ENGLISH, board, parts),
        "Text board": playing(ENGLISH, replace(board, player=Player(as_text=True)), parts),
        "Result": result(ENGLISH, replace(board, game=ended), parts),
        "Rules": solitaire_rules(ENGLISH, parts),
    }


async def rehearse(bot: Bot, channel_id: int) -> AsyncIterator[Finding]:
    for name, screen in layouts(bot.kit.parts).items():
        bot.api.refused_picture = None
        try:
            await _post_edit_and_delete(bot.api, channel_id, replace(screen, pings=Pings()))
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
            yield _finding(name, bot.api.refused_picture)


async def _post_edit_and_delete(api: Api, channel_id: int, screen: Screen) -> None:
    nonce = secrets.token_hex(8)
    posted = await retry(
        lambda: api.post_in_channel(channel_id, screen, nonce), tries=_TRIES, longest_wait=5
    )
    address, edited = Address(0, channel_id, posted), replace(screen, accent=GREY)
    try:
        await retry(lambda: api.edit_in_channel(address, edited), tries=_TRIES, longest_wait=5)
    finally:
        try:
            await retry(lambda: api.delete_in_channel(address), tries=_TRIES, longest_wait=5)
        except Failure as failure:
            raise _LeftBehind(failure) from None


def _finding(name: str, refusal: Failure | None) -> Finding:
    if refusal is None:
        return Finding(Verdict.OK, name, "Posted, edited and deleted.")
    text = f"Discord refused its picture ({refusal}), so players would get text."
    if refusal.is_the_content:
        return Finding(Verdict.FAILURE, name, text)
    return Finding(Verdict.WARNING, name, f"{text} Give the bot Attach Files there.")
