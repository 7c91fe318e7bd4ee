"""The review: one private message that steps through a game's mistakes."""

from dataclasses import replace
from functools import partial

from bot.coach.reviews import Correction, Move, Review
from bot.core.markup import bold, lines, small
from bot.core.screen import Button, Divider, Part, Picture, Screen, Style
from bot.engine import SolitaireView
from bot.features.learn import presses
from bot.features.solitaire.model import Board
from bot.features.solitaire.widgets import board_picture, prompt, slot_buttons
from bot.language import Language
from bot.render import advice, charts
from bot.render.names import card_name, points_name, slot_name
from bot.render.reasons import why

SHOW_ANSWER = 0  # In place of a slot.


def summary(lang: Language, board: Board, review: Review) -> Screen:
    """Mistakes is on the right, so that a second tap on it misses Show answer."""
    game, course = board.game, advice.course(lang, review)
    text = lines(
        lang.say("✅ **Best move:** {card} to {slot}", **_played(lang, review.best_move)),
        *(
            lang.say("🔧 **Costliest:** {card} to {slot}", **_played(lang, move))
            for move in review.mistakes[:1]
        ),
    )
    par = lang.say("Par, the coach's score on these cards: {par}", par=game.par)
    after = lines(
        small(advice.verdict(lang, review, hinted=game.hinted)),
        small(par) if game.par is not None else "",
    )
    buttons = [Button(lang.say_as("button", "Coach's board"), presses.CoachBoard(game.id))]
    if review.mistakes:
        label = lang.say_as("button", "Mistakes")
        buttons.append(Button(label, presses.RetryMistake(game.id, 0), Style.GREEN))
    chart = Picture(partial(charts.course, lang, review), course, lambda: course)
    return Screen([text, chart, after, buttons], as_text=board.player.as_text)


def _played(lang: Language, move: Move) -> dict[str, str]:
    assert move.view.card
    return {"card": f"`{move.view.card}`", "slot": slot_name(lang, move.slot)}


def retry(lang: Language, board: Board, review: Review, number: int) -> Screen:
    """The board as it was, with nothing to show which slot was played or is best."""
    game, view = board.game, _unmarked(review.mistakes[number].view)
    pick = partial(presses.PickInReview, game.id, number)
    # Translators: keep it to 30 letters, since a phone has room for only one line here.
    heading = lang.say(
        "**Retry:** mistake {number} of {total}",
        number=number + 1,
        total=len(review.mistakes),
    )
    give_up = Button(lang.say_as("button", "Show answer"), pick(SHOW_ANSWER))
    buttons = [give_up]
    picture = board_picture(lang, view, prompt(lang, view))
    parts = [heading, picture, *slot_buttons(lang, view, pick), buttons]
    return Screen(parts, as_text=board.player.as_text)


def answer(
    lang: Language, board: Board, review: Review, number: int, correction: Correction
) -> Screen:
    """The buttons come first: the words stay by their board, and a second tap meets no slot."""
    move, total = review.mistakes[number], len(review.mistakes)
    text = lines(_verdict(lang, move.slot, correction), why(lang, correction.reason))
    count = small(lang.say("Mistake {number} of {total}", number=number + 1, total=total))
    buttons = []
    if number:
        back = presses.PreviousMistake(board.game.id, number - 1)
        buttons.append(Button(lang.say_as("button", "Previous"), back))
    if number + 1 < total:
        onward = presses.RetryMistake(board.game.id, number + 1)
        buttons.append(Button(lang.say_as("button", "Next"), onward, Style.GREEN))
    picture = answer_picture(lang, move.view, correction.better, correction.worse)
    parts: list[Part] = [buttons, text, picture, [_top(lang, board)], Divider(), count]
    return Screen(parts, as_text=board.player.as_text)


def answer_picture(lang: Language, view: SolitaireView, better: int, worse: int | None) -> Picture:
    """The board with a star on one slot and a cross on another. As text it names the card."""
    assert view.card
    card = lang.say("Card to place: {card}.", card=card_name(lang, view.card))
    return replace(board_picture(lang, _unmarked(view), card, better, worse), caption="")


def coach_board(lang: Language, board: Board, view: SolitaireView) -> Screen:
    heading = lang.say(
        "The coach's board on your cards: {points}", points=points_name(lang, view.score)
    )
    buttons = [Button(lang.say_as("button", "Coach's board")), _top(lang, board)]
    parts: list[Part] = [bold(heading), board_picture(lang, _unmarked(view)), buttons]
    return Screen(parts, as_text=board.player.as_text)


def _verdict(lang: Language, played: int, correction: Correction) -> str:
    better = slot_name(lang, correction.better)
    worse = {"slot": slot_name(lang, correction.worse), "points": lang.number(correction.cost, 1)}
    as_played = lang.say("You played {slot}, which cost {points} points.", **worse)
    best = lang.say("**Better: {slot}.**", slot=better)
    if correction.tried is None:
        return lines(as_played, best)
    if correction.tried == correction.better:
        return lines(lang.say("✅ **Yes, {slot} is a good move.**", slot=better), as_played)
    if correction.tried == played:
        return lines(
            lang.say("❌ **As in your game:** {slot} cost {points} points.", **worse), best
        )
    return lines(lang.say("❌ **Not quite:** {slot} would cost {points} points.", **worse), best)


def _unmarked(view: SolitaireView) -> SolitaireView:
    """The gold frame round the card before would look like the mistake."""
    return replace(view, last_slot=None)


def _top(lang: Language, board: Board) -> Button:
    return Button(lang.say_as("button", "Summary"), presses.ReviewSummary(board.game.id))


def with_review_button(
    lang: Language, board: Board, rows: list[list[Button]]
) -> list[list[Button]]:
    """Review comes first, because a hint's slot button is in that place."""
    if not board.game.status.was_played_out:
        return rows
    review = Button(lang.say_as("button", "Review"), presses.Review(board.game.id))
    return [[review, *rows[0]], *rows[1:]]
