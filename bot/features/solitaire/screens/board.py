"""The solitaire message while the game is on.

A phone has room for one line above the grid, and for three actions and one line below it.
Whatever comes and goes is put below, so that the grid stays under the finger.
"""

from functools import partial

from bot.coach.hints import Hint
from bot.core.markup import LISTED_NAME, bold, countdown, lines, name, names, small
from bot.core.screen import Button, Part, Screen, Style, Version
from bot.features.learn import presses as learn_presses
from bot.features.solitaire import presses
from bot.features.solitaire.model import Board, SolitaireGame, Status
from bot.features.solitaire.screens.parts import board_picture, prompt, rules_button, slot_buttons
from bot.language import Language
from bot.render import advice


def version_of(game: SolitaireGame) -> Version:
    """Orders what one message shows."""
    return Version(game.id, moves=game.version, revision=game.status is not Status.PLAYING)


def playing(lang: Language, board: Board, notice: str = "", after: int | None = None) -> Screen:
    """A `notice` is the last line. `after` is the game that this one has just replaced."""
    game = board.game
    below: list[Part]
    if not game.rules.may_quit:
        goal = _goal(lang) if board.player.is_new and not board.cut_at else ""
        below = [lines(_deadline(lang, board), goal, byline(lang, board))]
    else:
        below = [_actions(lang, board, after), notice or _last_line(lang, board)]
    grid = slot_buttons(lang, game.view, partial(game.rules.slot_press, game.id, game.version))
    picture = board_picture(lang, game.view, prompt(lang, game.view))
    return Screen([picture, *grid, *below], as_text=board.player.as_text)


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
    return _over_the_board(lang, board, [text, choices], starred=hint.slot)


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
    return _over_the_board(lang, board, [warning, choices])


def quit_question(lang: Language, board: Board) -> Screen:
    """Says what quitting would cost."""
    game = board.game
    if game.rules.is_practice:
        question = lang.say("**Quit this game?**\nIt won't be scored.")
    else:
        question = lang.say("**Quit this game?**\nIt uses up your one try at these cards.")
    stay = Button(lang.say_as("button", "Keep playing"), presses.ShowBoard(game.id), Style.GREEN)
    leave = Button(
        lang.say_as("button", "Quit game"), presses.Quit(game.id, game.version), Style.RED
    )
    return _over_the_board(lang, board, [question, [stay], [leave]])


def title(lang: Language, board: Board) -> str:
    """What kind of game it is."""
    game = board.game
    if board.is_called_off:
        return lang.say("Face-off")
    return lang.say(
        game.rules.heading,
        day=lang.day(game.day) if game.day else "",
        number=game.round,
        total=board.rounds,
        name=rival_name(board) if board.rival else "",
    )


def rival_name(board: Board) -> str:
    assert board.rival
    return names([board.owner, board.rival.member], LISTED_NAME)[board.rival.member.id]


def byline(lang: Language, board: Board) -> str:
    """Small print: the kind of game, and its player if others can see it."""
    game, facts = board.game, [title(lang, board)]
    if game.rules.is_practice:
        facts.append(name(board.owner, LISTED_NAME))
    if game.hinted:
        # Translators: of a game in which a hint was taken. One short word.
        facts.append(lang.say("hinted"))
    if not game.rules.sets_records:
        facts.append(lang.say("sets no record"))
    return small(" · ".join(facts))


def _over_the_board(
    lang: Language, board: Board, above: list[Part], starred: int | None = None
) -> Screen:
    picture = board_picture(lang, board.game.view, byline(lang, board), starred)
    return Screen([*above, picture], as_text=board.player.as_text)


def _deadline(lang: Language, board: Board) -> str:
    if board.cut_at:
        # Translators: {when} is like "in 30 seconds".
        return "⏳ " + bold(lang.say("Move {when} or the deal ends", when=countdown(board.cut_at)))
    if board.is_called_off:
        return lang.say("This face-off was called off.")
    if board.deadline:
        # Translators: {when} is like "in 3 minutes". Keep it to one short word before that.
        return "⏳ " + bold(lang.say("Ends {when}", when=countdown(board.deadline)))
    return ""


def _last_line(lang: Language, board: Board) -> str:
    game, rival = board.game, board.rival
    if rival and rival.score is not None:
        # Translators: keep it to two short words.
        to_beat = lang.say("To beat: **{score}**", score=rival.score)
        return f"{to_beat} · {rival_name(board)}"
    if board.player.is_new and game.rules.is_practice and not game.hinted:
        return _goal(lang)
    return byline(lang, board)


def _goal(lang: Language) -> str:
    # Translators: there is room for about 35 letters.
    return small(lang.say("Aim for 21 in each row and column."))


def _actions(lang: Language, board: Board, after: int | None) -> list[Button]:
    game, buttons = board.game, []
    if game.rules.is_practice:
        ask = learn_presses.Hint if game.hinted else learn_presses.WarnOfHint
        buttons.append(Button(lang.say_as("button", "Hint"), ask(game.id, game.version)))
    if after:
        return [*buttons, Button(lang.say_as("button", "Last review"), learn_presses.Review(after))]
    if board.player.is_new:
        buttons.append(Button(lang.say_as("button", "Learn"), learn_presses.Learn()))
    buttons.append(rules_button(lang))
    leave = Button(lang.say_as("button", "Quit"), presses.AskToQuit(game.id, game.version))
    return [*buttons[:2], leave]
