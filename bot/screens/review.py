"""The review: one private message that steps through a game's mistakes."""

from dataclasses import replace
from functools import partial

from bot.coach.reasons import Reason
from bot.coach.reviews import MARGIN, Review
from bot.engine import SolitaireView
from bot.language import Language
from bot.model.solitaires import Board
from bot.render import advice, charts
from bot.render.names import points_name, slot_name
from bot.screens import presses
from bot.screens.markup import bold, lines, small
from bot.screens.parts import board_picture, prompt, slot_buttons
from bot.screens.result import against_par
from bot.transport.screen import Button, Part, Picture, Screen, Style

SHOW_ANSWER = 0  # In place of a slot.


def summary(lang: Language, board: Board, review: Review) -> Screen:
    game, course = board.game, advice.course(lang, review)
    text = lines(
        "### " + lang.say("Review: {points}", points=points_name(lang, review.score)),
        bold(advice.verdict(lang, review, hinted=game.hinted)),
        against_par(lang, game),
        small(lang.say("Points given away measure your choices, whatever the cards then did.")),
    )
    buttons = [_coach_button(lang, board)]
    if review.mistakes:
        label = lang.say_as("button", "Worst mistake")
        buttons.insert(0, Button(label, presses.RetryMistake(game.id, 0), Style.GREEN))
    chart = Picture(partial(charts.course, lang, review), course, lambda: course)
    return Screen([text, chart, buttons], as_text=board.player.as_text)


def retry(lang: Language, board: Board, review: Review, number: int) -> Screen:
    """The board as it was, with nothing to show which slot was played or is best."""
    game, view = board.game, _unmarked(review.mistakes[number].view)
    pick = partial(presses.PickInReview, game.id, number)
    heading = lines(_heading(lang, review, number), lang.say("Can you find a better slot?"))
    buttons = [Button(lang.say_as("button", "Show answer"), pick(SHOW_ANSWER)), _top(lang, board)]
    picture = board_picture(lang, view, prompt(lang, view))
    parts = [heading, picture, *slot_buttons(lang, view, pick), buttons]
    return Screen(parts, as_text=board.player.as_text)


def answer(
    lang: Language,
    board: Board,
    review: Review,
    number: int,
    reason: Reason | None,
    retried: tuple[int, float] | None,
) -> Screen:
    """`retried` is the slot just picked, and what it would have cost."""
    game, move = board.game, review.mistakes[number]
    caption = lines(
        _second_try(lang, move.slot, *retried) if retried else "",
        advice.mistake(lang, move),
        advice.reason(lang, reason) if reason else "",
        small(lang.say("✕ your slot in the game · ★ the better one")),
    )
    picture = board_picture(lang, _unmarked(move.view), caption, move.best, move.slot)
    buttons = [_top(lang, board)]
    if number + 1 < len(review.mistakes):
        onward = presses.RetryMistake(game.id, number + 1)
        buttons.insert(0, Button(lang.say_as("button", "Next mistake"), onward, Style.GREEN))
    else:
        buttons.insert(0, _coach_button(lang, board))
    return Screen([_heading(lang, review, number), picture, buttons], as_text=board.player.as_text)


def coach_board(lang: Language, board: Board, view: SolitaireView) -> Screen:
    heading = lang.say(
        "The coach's board on your cards: {points}", points=points_name(lang, view.score)
    )
    parts: list[Part] = [bold(heading), board_picture(lang, _unmarked(view)), [_top(lang, board)]]
    return Screen(parts, as_text=board.player.as_text)


def _second_try(lang: Language, played: int, slot: int, cost: float) -> str:
    if cost <= MARGIN:
        return lang.say("✅ **Yes, {slot} is a good move.**", slot=slot_name(lang, slot))
    if slot == played:
        return lang.say("❌ **That is what you played in the game.**")
    return lang.say(
        "❌ **Not quite:** {slot} would cost {points} points.",
        slot=slot_name(lang, slot),
        points=lang.number(cost, 1),
    )


def _heading(lang: Language, review: Review, number: int) -> str:
    total = len(review.mistakes)
    return "### " + lang.say("Mistake {number} of {total}", number=number + 1, total=total)


def _unmarked(view: SolitaireView) -> SolitaireView:
    """The gold frame round the card before would look like the mistake."""
    return replace(view, last_slot=None)


def _top(lang: Language, board: Board) -> Button:
    return Button(lang.say_as("button", "Summary"), presses.ReviewSummary(board.game.id))


def _coach_button(lang: Language, board: Board) -> Button:
    return Button(lang.say_as("button", "Coach's board"), presses.CoachBoard(board.game.id))
