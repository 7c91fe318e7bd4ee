"""The solitaire message while the game is on.

Whatever comes and goes is put below the buttons, so that the grid stays under the finger.
"""

from collections.abc import Callable
from functools import partial

from bot.coach.hints import Hint
from bot.language import Language
from bot.model.solitaires import Board, Mode, SolitaireGame, Status
from bot.render import advice
from bot.screens import presses
from bot.screens.markup import countdown, lines, name, small
from bot.screens.parts import board_picture, prompt, slot_buttons
from bot.transport.press import Press
from bot.transport.screen import Button, Part, Screen, Style, Version

_PLACE: dict[Mode, Callable[[int, int, int], Press]] = {
    Mode.FREE: presses.PlaceCard,
    Mode.DAILY: presses.PlaceCard,
    Mode.PARTY: presses.PlaceInParty,
    Mode.CHALLENGE: presses.PlaceInChallenge,
    Mode.FACE_OFF: presses.PlaceInChallenge,
}


def version_of(game: SolitaireGame) -> Version:
    return Version(game.id, moves=game.version, revision=game.status is not Status.PLAYING)


def playing(lang: Language, board: Board, notice: str = "", after: int | None = None) -> Screen:
    """`after` is the game that this one has just replaced in its message."""
    actions = _actions(lang, board, with_learn=after is None)  # A phone fits four in a row.
    if after:
        actions.append(Button(lang.say_as("button", "Last review"), presses.Review(after)))
    return _screen(lang, board, [actions, lines(notice, byline(lang, board))])


def hinted(lang: Language, board: Board, hint: Hint) -> Screen:
    below: list[Part] = [_actions(lang, board), lines(advice.hint(lang, hint), byline(lang, board))]
    return _screen(lang, board, below, best=hint.suggestions[0].slot)


def hint_warning(lang: Language, board: Board) -> Screen:
    game = board.game
    warning = lang.say("**Use a hint?** This game would then set no record.")
    choices = [
        Button(lang.say_as("button", "No thanks"), presses.ShowBoard(game.id)),
        Button(lang.say_as("button", "Show hint"), presses.Hint(game.id, game.version), Style.BLUE),
    ]
    return _screen(lang, board, [warning, choices, byline(lang, board)])


def quit_question(lang: Language, board: Board) -> Screen:
    """Whether the chat holds the message's top or its bottom still, the finger that pressed Quit
    is now over the question or over the row that keeps playing."""
    game = board.game
    if game.mode is Mode.FREE:
        question = lang.say("**Quit this game?**\nIt won't be scored.")
    else:
        question = lang.say("**Quit this game?**\nIt uses up your one try at these cards.")
    # A blank line makes it as tall as a row of actions that has wrapped.
    tall_question = question.replace("\n", "\n\N{ZERO WIDTH SPACE}\n")
    leave = Button(
        lang.say_as("button", "Quit game"), presses.Quit(game.id, game.version), Style.RED
    )
    stay = Button(lang.say_as("button", "Keep playing"), presses.ShowBoard(game.id))
    return _screen(lang, board, [tall_question, [leave], [stay], byline(lang, board)])


def title(lang: Language, board: Board) -> str:
    """What kind of game it is."""
    game = board.game
    if game.day:
        return lang.say("Daily deal, {day}", day=lang.day(game.day))
    if game.mode is Mode.PARTY:
        return lang.say("Party, deal {number} of {total}", number=game.round, total=board.rounds)
    if game.mode is Mode.CHALLENGE:
        return lang.say("A friend's challenge")
    return lang.say("Solitaire")


def byline(lang: Language, board: Board) -> str:
    """Small print: whose game it is, and of what kind."""
    game = board.game
    facts = [title(lang, board), name(board.owner)]
    if game.hinted:
        facts.append(lang.say("hinted, sets no record"))
    if game.mode is Mode.CHALLENGE:
        facts.append(lang.say("sets no record"))
    return small(" · ".join(facts))


def _screen(lang: Language, board: Board, below: list[Part], best: int | None = None) -> Screen:
    game = board.game
    caption = [prompt(lang, game.view)]
    if board.player.is_new:
        caption.append(lang.say("Get every row and column to 21, or close, without going over."))
    if game.mode is Mode.PARTY and board.deadline:
        # Translators: {when} is like "in 3 minutes".
        caption.append(small(lang.say("Time is up {when}", when=countdown(board.deadline))))
    place = partial(_PLACE[game.mode], game.id, game.version)
    buttons = slot_buttons(lang, game.view, place, best)
    picture = board_picture(lang, game.view, lines(*caption), starred=best)
    return Screen([picture, *buttons, *below], as_text=board.player.as_text)


def _actions(lang: Language, board: Board, *, with_learn: bool = True) -> list[Button]:
    game, buttons = board.game, []
    if game.mode is Mode.FREE:
        ask = presses.Hint if board.player.has_hinted else presses.WarnOfHint
        buttons.append(Button(lang.say_as("button", "Hint"), ask(game.id, game.version)))
    buttons.append(Button(lang.say_as("button", "Rules"), presses.SolitaireRules()))
    if board.player.is_new and with_learn:
        buttons.append(Button(lang.say_as("button", "Learn"), presses.Learn()))
    if game.mode is not Mode.PARTY:
        buttons.append(
            Button(lang.say_as("button", "Quit"), presses.AskToQuit(game.id, game.version))
        )
    return buttons
