"""The solitaire message while the game is on.

A phone has room for one line above the grid, and for three actions and three lines below it.
Whatever comes and goes is put below, so that the grid stays under the finger.
"""

from functools import partial

from bot.core.markup import LISTED_NAME, lines, name, names, small
from bot.core.parts import Parts
from bot.core.screen import Button, Divider, Part, Screen, Style, Version
from bot.engine import SolitaireView
from bot.engine.board import BLACKJACK, DISCARDS
from bot.engine.totals import LIMIT
from bot.features.solitaire import presses
from bot.features.solitaire.model import Board, SolitaireGame, Status
from bot.features.solitaire.modes import BOARD_BUTTONS, RivalScore
from bot.features.solitaire.widgets import board_picture, prompt, rules_button, slot_buttons
from bot.language import Language


def version_of(game: SolitaireGame) -> Version:
    """Orders what one message shows."""
    return Version(game.id, moves=game.version, revision=game.status is not Status.PLAYING)


def playing(lang: Language, board: Board, parts: Parts, notice: str = "") -> Screen:
    """A `notice` is the last line."""
    game = board.game
    lesson = _lesson(lang, game.view) if board.player.is_in_first_game else ""
    news = game.mode.news(lang, board)
    below: list[Part] = [
        _actions(lang, board, parts),
        lines(news, small(lesson), notice or ("" if news and lesson else byline(lang, board))),
    ]
    grid = slot_buttons(lang, game.view, partial(game.mode.slot_press, game.id, game.version))
    picture = board_picture(lang, game.view, prompt(lang, game.view))
    return Screen([picture, *grid, *below], as_text=board.player.as_text)


def quit_question(lang: Language, board: Board) -> Screen:
    """Says what quitting would cost."""
    game = board.game
    if game.mode.is_practice:
        question = lang.say("**Quit this game?**\nIt won't be scored.")
    else:
        question = lang.say("**Quit this game?**\nIt uses up your one try at these cards.")
    stay = Button(lang.say_as("button", "Keep playing"), presses.ShowBoard(game.id), Style.GREEN)
    leave = Button(
        lang.say_as("button", "Quit game"), presses.Quit(game.id, game.version), Style.RED
    )
    return over_the_board(
        lang,
        board,
        [question, [stay], [leave], Divider(), prompt(lang, game.view), _stakes(lang), Divider()],
    )


def title(lang: Language, board: Board) -> str:
    """What kind of game it is."""
    game = board.game
    if game.mode.rival is RivalScore.SECRET and not board.rival:
        return lang.say("Face-off")
    return lang.say(
        game.mode.heading,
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
    if game.mode.is_practice:
        facts.append(name(board.owner, LISTED_NAME))
    if game.hinted:
        # Translators: of a game in which a hint was taken. One short word.
        facts.append(lang.say("hinted"))
    if not game.mode.sets_records:
        facts.append(lang.say("sets no record"))
    return small(" · ".join(facts))


def over_the_board(
    lang: Language, board: Board, above: list[Part], starred: int | None = None
) -> Screen:
    picture = board_picture(lang, board.game.view, byline(lang, board), starred)
    return Screen([*above, picture], as_text=board.player.as_text)


def _lesson(lang: Language, view: SolitaireView) -> str:
    """The rule that this position calls for. It never says where the card should go."""
    placed = sum(card is not None for card in view.board)
    # Translators: a first game's four lessons each have room for about 70 letters.
    goal = lang.say("Each row and column is a hand. Get each close to 21, but not over.")
    if placed < 2 or view.card is None:
        return goal
    free = [hand for hand in view.hands if not hand.is_full]
    could_bust = any(hand.total.value + view.card.value > LIMIT for hand in free)
    if placed < 4 or (
        placed < 8 and view.card.rank == "A" and any(len(h.slots) == 2 for h in free)
    ):
        return lang.say(
            "The outer columns take two cards. There, 21 is a blackjack: {points} points.",
            points=BLACKJACK,
        )
    if placed >= 6 and could_bust and not all(map(view.at, DISCARDS)):
        return lang.say("The four corner buttons, 17 to 20, each discard one card.")
    if placed < 10:
        return lang.say("The board counts the tens and aces that are still in the deck.")
    return goal


def _actions(lang: Language, board: Board, parts: Parts) -> list[Button]:
    game, buttons = board.game, [rules_button(lang)]
    if game.mode.may_quit:
        leave = presses.AskToQuit(game.id, game.version)
        buttons.append(Button(lang.say_as("button", "Quit"), leave))
    for add in parts.of(BOARD_BUTTONS):
        buttons = add(lang, board, buttons)
    return buttons


def _stakes(lang: Language) -> str:
    return small(lang.say("Or leave it: your game is saved."))
