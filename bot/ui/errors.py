"""What a member is told when a request goes wrong, and what is logged."""

import logging

from discord import app_commands

from bot.engine import Refusal
from bot.service import Denied, Unavailable, Why
from bot.ui.ids import UnknownButton

log = logging.getLogger(__name__)

_DENIALS = {
    Why.NO_SUCH_GAME: "Sorry, that game is no longer stored. Try `/solitaire` or `/duel`.",
    Why.NOT_YOUR_GAME: "That game belongs to someone else. Start your own with `/solitaire`.",
    Why.NOT_FINISHED: "That needs a finished game. Fill the grid first.",
    Why.NO_DAILY_HINTS: "The daily deal has no hints. Practise with `/solitaire`.",
    Why.TRY_SPENT: "You've had your try at today's deal. Come back tomorrow, or play `/solitaire`.",
    Why.ALREADY_SHARED: "You've already shared this result. See how it ranks with `/leaderboard`.",
    Why.NOT_YOUR_DUEL: "That duel is between two other players. Start your own with `/duel`.",
    Why.NOT_YOUR_CHALLENGE: "That challenge isn't yours to answer. Make your own with `/duel`.",
    Why.NOT_YOUR_TURN: "It's not your turn yet. Wait for the other player to move.",
    Why.OWN_CHALLENGE: "That's your own challenge. Wait for an answer, or press **Withdraw**.",
    Why.CHALLENGED_SELF: "You can't duel yourself. Pick another member, or pick me.",
    Why.YOU_ARE_BUSY: "You're in another duel. Finish it first; `/duel` brings its table back.",
    Why.THEY_ARE_BUSY: "They're in another duel right now. Press again when it has ended.",
    Why.COACH_BUSY: "The coach is busy with other games. Press again in a few seconds.",
}
TOO_FAST = "Easy there! That's a lot of presses at once. Wait a few seconds and try again."


def explain(error: BaseException, request: str) -> str:
    """The private message for an error. Anything that is not the member's doing is logged once."""
    if isinstance(error, Denied):
        if error.why is Why.NO_SUCH_GAME:
            log.info("No stored game matches %r.", request)
        return _DENIALS[error.why]
    if isinstance(error, Unavailable):
        log.warning("The database is unavailable (%s).", error)
        return "I can't reach my saved games right now. Please try again in a moment."
    if isinstance(error, UnknownButton | Refusal):
        log.warning("Refused the unknown button %r.", request)
        return "Sorry, I don't know that button. Nothing changed. Use the command again to go on."
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        log.warning("Refused the outdated command %r.", request)
        return "Sorry, that command has changed. Reload Discord, then see `/help`."
    if isinstance(error, app_commands.TransformerError):
        return "I can't use that choice. Pick one from the list, and check that I can see it."
    log.error("%r failed.", request, exc_info=error)
    return "Sorry, something went wrong on my side. Your games are safe. Please try again."
