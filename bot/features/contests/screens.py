"""What the boards of several kinds of contest say alike."""

from bot.core.markup import bold, countdown
from bot.features.solitaire.model import Board
from bot.language import Language


def time_left(lang: Language, board: Board) -> str:
    if board.cut_at:
        # Translators: {when} is like "in 30 seconds".
        return "⏳ " + bold(lang.say("Move {when} or the deal ends", when=countdown(board.cut_at)))
    if board.deadline:
        # Translators: {when} is like "in 3 minutes". Keep it to one short word before that.
        return "⏳ " + bold(lang.say("Ends {when}", when=countdown(board.deadline)))
    return ""
