"""A hint, and the question before a game's first."""

from bot.coach.hints import Hint
from bot.core.markup import bold, lines
from bot.core.screen import Button, Screen, Style
from bot.features.learn import presses as learn_presses
from bot.features.solitaire import presses
from bot.features.solitaire.board_screens import over_the_board
from bot.features.solitaire.model import Board
from bot.features.solitaire.widgets import prompt
from bot.language import Language
from bot.render import advice


def hinted(lang: Language, board: Board, hint: Hint) -> Screen:
    """The coach's slot and its reason, over a picture with the slot starred."""
    game = board.game
    take = presses.PlaceCard(game.id, game.version, hint.slot)
    choices = [
        Button(f"★ {hint.slot:02}", take, Style.GREEN),
        Button(lang.say_as("button", "Other slot"), presses.ShowBoard(game.id)),
    ]
    best, _, reason = advice.hint(lang, hint).partition("\n")
    text = lines(prompt(lang, game.view), bold(best), reason)
    return over_the_board(lang, board, [choices, text], starred=hint.slot)


def with_hint_button(lang: Language, board: Board, buttons: list[Button]) -> list[Button]:
    """Hint, or else Learn for a newcomer. Just after Play again, Review takes the place of Quit."""
    game = board.game
    if board.follows:
        review = Button(lang.say_as("button", "Review"), learn_presses.Review(board.follows))
        buttons = [*buttons[:-1], review]
    if game.mode.allows_hints:
        ask = learn_presses.Hint if game.hinted else learn_presses.WarnOfHint
        return [Button(lang.say_as("button", "Hint"), ask(game.id, game.version)), *buttons]
    if board.player.is_new and game.mode.may_quit:
        return [Button(lang.say_as("button", "Learn"), learn_presses.Learn()), *buttons]
    return buttons


def hint_warning(lang: Language, board: Board) -> Screen:
    """Asked before each game's first hint."""
    game = board.game
    warning = lang.say("**Use a hint?** This game would then set no record.")
    choices = [
        Button(lang.say_as("button", "No thanks"), presses.ShowBoard(game.id)),
        Button(
            lang.say_as("button", "Show hint"),
            learn_presses.Hint(game.id, game.version),
            Style.BLUE,
        ),
    ]
    return over_the_board(lang, board, [warning, choices])
