"""Sharing a daily result."""

from bot.core.markup import lines, name, small
from bot.core.screen import Screen
from bot.engine.board import ROWS, Hand
from bot.engine.totals import LIMIT
from bot.features.solitaire.model import Board
from bot.features.solitaire.screens import board as boards
from bot.features.solitaire.screens.result import play_daily, streak_line
from bot.language import Language
from bot.render.names import points_name


def share_card(lang: Language, board: Board) -> Screen:
    """Public, so it shows how each hand went and never a card."""
    game = board.game
    assert board.standing and game.score is not None
    marks = [_mark(hand) for hand in game.view.hands]
    text = lines(
        f"### {boards.title(lang, board)}",
        lang.say(
            "{name} scored **{points}**",
            name=name(board.owner),
            points=points_name(lang, game.score),
        ),
        _gap(lang, game.score, game.par),
        lang.say("{squares} rows", squares="".join(marks[: len(ROWS)])),
        lang.say("{squares} columns", squares="".join(marks[len(ROWS) :])),
        streak_line(lang, board.standing),
        small(lang.say("⭐ blackjack · ✅ 21 · 🟡 17–20")),
        small(lang.say("▫️ 16 or less · ❌ bust")),
    )
    return Screen([text, [play_daily(lang)]])


def _gap(lang: Language, score: int, par: int | None) -> str:
    if par is None:
        return ""
    if score > par:
        return lang.say("Par {par}: beaten by {lead}! 🏆", par=par, lead=score - par)
    if score == par:
        return lang.say("Par {par}: matched!", par=par)
    return lang.say("Par {par}: {gap} short", par=par, gap=par - score)


def _mark(hand: Hand) -> str:
    """Each kind of hand has a shape of its own, so none is told by its colour."""
    if hand.total.bust:
        return "❌"
    if hand.total.value == LIMIT:
        return "⭐" if hand.is_blackjack else "✅"
    return "🟡" if hand.points > 1 else "▫️"
