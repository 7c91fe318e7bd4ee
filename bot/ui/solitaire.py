"""The solitaire message while the game is on."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.coach.hints import Suggestion
from bot.engine import Card, SolitaireView
from bot.engine.board import DISCARDS, GRID, LAYOUT
from bot.render import advice, board, text, words
from bot.service import SolitaireGame
from bot.ui.ids import Press
from bot.ui.screen import Button, Part, Picture, Rule, Screen, code, mention

_SPACER = Button("––")  # As wide as two digits, so the short rows stay under their columns.


def picture(view: SolitaireView, starred: int | None = None) -> Picture:
    def as_text() -> str:
        figures = code(text.points(view)) if view.is_over else text.totals(view)
        return f"{code(text.grid(view))}\n{figures}"

    return Picture(partial(board.picture, view, starred), text.description(view), as_text)


def byline(game: SolitaireGame) -> str:
    """Small print: whose game it is, and of what kind."""
    kind = f"Daily deal, {words.day_name(game.day)}" if game.day else "Solitaire"
    return f"-# {kind} · {mention(game.user_id)}{' · hinted, sets no record' * game.hinted}"


def playing(
    game: SolitaireGame, hint: Sequence[Suggestion] = (), *, quitting: bool = False
) -> Screen:
    view = game.state.view()
    assert view.card
    best = hint[0].slot if hint else None

    def button(slot: int | None) -> Button:
        if slot is None:
            return _SPACER
        if view.at(slot):
            return Button(f"{slot:02}")
        style = ButtonStyle.primary if slot in GRID else ButtonStyle.secondary
        press = Press.PLACE.id(game.id, game.version, slot)
        return Button(f"{slot:02}", press, ButtonStyle.success if slot == best else style)

    parts: list[Part] = [
        picture(view, best),
        _prompt(game, view.card, hint),
        *([button(slot) for slot in row] for row in LAYOUT),
        "-# Discards",
        [button(slot) for slot in DISCARDS],
        *(_quit_question(game) if quitting else [Rule(), _actions(game)]),
    ]
    return Screen(parts, as_text=game.as_text)


def _prompt(game: SolitaireGame, card: Card, hint: Sequence[Suggestion]) -> str:
    lines = [f"**Place the {words.card_name(card)}** ({card})", byline(game)]
    lines += [f"{rank}. {advice.suggestion(option)}" for rank, option in enumerate(hint, 1)]
    return "\n".join(lines)


def _actions(game: SolitaireGame) -> list[Button]:
    hint = [] if game.day else [Button("Hint", Press.HINT.id(game.id, game.version))]
    leave = Button("Quit", Press.ASK_QUIT.id(game.id, game.version))
    return [*hint, Button("Rules", Press.RULES.id()), leave]


def _quit_question(game: SolitaireGame) -> list[Part]:
    cost = "It uses up your one try at this deal." if game.day else "It won't be scored."
    leave = Button("Quit game", Press.QUIT.id(game.id, game.version), ButtonStyle.danger)
    return [f"**Quit this game?** {cost}", [Button("Keep playing", Press.SHOW.id(game.id)), leave]]
