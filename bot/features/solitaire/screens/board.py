"""The solitaire message while the game is on.

A phone has room for one line above the grid, and for three actions and three lines below it.
Whatever comes and goes is put below, so that the grid stays under the finger.
"""

from functools import partial

from bot.coach.hints import Hint
from bot.core.markup import LISTED_NAME, bold, countdown, lines, name, names, small
from bot.core.screen import Button, Divider, Part, Screen, Style, Version
from bot.engine import SolitaireView
from bot.engine.board import DISCARDS
from bot.engine.totals import LIMIT
from bot.features.learn import presses as learn_presses
from bot.features.solitaire import presses
from bot.features.solitaire.model import Board, SolitaireGame, Status, Walkover
from bot.features.solitaire.modes import RivalScore
from bot.features.solitaire.screens.parts import board_picture, prompt, rules_button, slot_buttons
from bot.language import Language
from bot.render import advice


def version_of(game: SolitaireGame) -> Version:
    """Orders what one message shows."""
    return Version(game.id, moves=game.version, revision=game.status is not Status.PLAYING)


def playing(lang: Language, board: Board, notice: str = "", after: int | None = None) -> Screen:
    """A `notice` is the last line. `after` is the game that this one has just replaced."""
    game = board.game
    lesson = _lesson(lang, game.view) if board.player.is_in_first_game else ""
    news = _to_beat(lang, board) if game.rules.may_quit else _deadline(lang, board)
    below: list[Part] = [
        _actions(lang, board, after),
        lines(news, small(lesson), notice or ("" if news and lesson else byline(lang, board))),
    ]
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
    return _over_the_board(lang, board, [choices, text], starred=hint.slot)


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
    return _over_the_board(
        lang,
        board,
        [question, [stay], [leave], Divider(), prompt(lang, game.view), _stakes(lang), Divider()],
    )


def title(lang: Language, board: Board) -> str:
    """What kind of game it is."""
    game = board.game
    if game.rules.rival is RivalScore.SECRET and not board.rival:
        return lang.say("Face-off")
    return lang.say(
        game.rules.heading,
        day=lang.day(game.day) if game.day else "",
        number=game.round,
        total=board.rounds,
        name=rival_name(board) if board.rival else "",
    )


def walkover(lang: Language, board: Board) -> str:
    if board.winner_id != board.game.user_id:
        return lang.say("You're out of the cup.")
    if board.walkover is Walkover.NO_SHOW:
        return f"{knockout_win(lang, board)} {lang.say('Your opponent never came.')}"
    return f"{knockout_win(lang, board)} {lang.say('Your opponent has left the cup.')}"


def knockout_win(lang: Language, board: Board) -> str:
    return bold(lang.say("You go through!") if board.rounds > 1 else lang.say("You win!"))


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
    if board.walkover:
        return walkover(lang, board)
    if board.deadline:
        # Translators: {when} is like "in 3 minutes". Keep it to one short word before that.
        return "⏳ " + bold(lang.say("Ends {when}", when=countdown(board.deadline)))
    return ""


def _to_beat(lang: Language, board: Board) -> str:
    if board.rival is None or board.rival.score is None:
        return ""
    # Translators: keep it to two short words.
    to_beat = lang.say("To beat: **{score}**", score=board.rival.score)
    return f"{to_beat} · {rival_name(board)}"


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
        return lang.say("The outer columns take two cards. There, 21 is a blackjack: 10 points.")
    if placed >= 6 and could_bust and not all(map(view.at, DISCARDS)):
        return lang.say("The four corner buttons, 17 to 20, each discard one card.")
    if placed < 10:
        return lang.say("The board counts the tens and aces that are still in the deck.")
    return goal


def _actions(lang: Language, board: Board, after: int | None) -> list[Button]:
    game, buttons = board.game, [rules_button(lang)]
    if game.rules.is_practice:
        ask = learn_presses.Hint if game.hinted else learn_presses.WarnOfHint
        buttons.insert(0, Button(lang.say_as("button", "Hint"), ask(game.id, game.version)))
    elif board.player.is_new and game.rules.may_quit:
        buttons.insert(0, Button(lang.say_as("button", "Learn"), learn_presses.Learn()))
    if after:
        buttons.append(Button(lang.say_as("button", "Review"), learn_presses.Review(after)))
    elif game.rules.may_quit:
        leave = presses.AskToQuit(game.id, game.version)
        buttons.append(Button(lang.say_as("button", "Quit"), leave))
    return buttons


def _stakes(lang: Language) -> str:
    return small(lang.say("Or leave it: your game is saved."))
