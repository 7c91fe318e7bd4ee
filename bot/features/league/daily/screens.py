"""Sharing a daily result."""

from bot.core.markup import lines, name
from bot.core.screen import Screen
from bot.features.solitaire.model import Board
from bot.features.solitaire.screens import board as boards
from bot.features.solitaire.screens.parts import covered_picture
from bot.features.solitaire.screens.result import play_daily, streak_line
from bot.language import Language
from bot.render.names import points_name


def share_card(lang: Language, board: Board) -> Screen:
    """Public, so it shows how each hand went and never a card."""
    game = board.game
    assert board.standing and game.score is not None
    scored = lang.say(
        "{name} scored **{points}**", name=name(board.owner), points=points_name(lang, game.score)
    )
    text = lines(
        f"### {boards.title(lang, board)}",
        scored,
        _gap(lang, game.score, game.par),
        streak_line(lang, board.standing),
    )
    picture = covered_picture(lang, game.view, board.standing.streak)
    return Screen([text, picture, [play_daily(lang)]])


def _gap(lang: Language, score: int, par: int | None) -> str:
    if par is None:
        return ""
    if score > par:
        return lang.say("Par {par}: beaten by {lead}! 🏆", par=par, lead=score - par)
    if score == par:
        return lang.say("Par {par}: matched!", par=par)
    return lang.say("Par {par}: {gap} short", par=par, gap=par - score)
