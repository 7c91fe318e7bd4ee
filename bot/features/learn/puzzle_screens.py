"""A puzzle and its answer. Nothing in the question depends on the answer."""

from dataclasses import replace
from functools import partial

from bot.coach.puzzles import Solution
from bot.core.markup import lines, small
from bot.core.screen import GREEN, GREY, Button, Screen, Style, Version
from bot.features.learn import presses
from bot.features.learn.model import Run
from bot.features.learn.review_screens import answer_picture
from bot.features.solitaire.widgets import board_picture, prompt, slot_buttons
from bot.language import Language
from bot.render.names import slot_name
from bot.render.reasons import why


def version_of(run: Run) -> Version:
    return Version(run.puzzle_id, moves=run.picked is not None)


def question(lang: Language, run: Run, as_text: bool) -> Screen:
    view = replace(run.position.state.view(), last_slot=None)
    heading = lang.say("**Puzzle {number}:** find the best slot", number=run.length + 1)
    buttons = slot_buttons(lang, view, partial(presses.PickInPuzzle, run.puzzle_id))
    footer = _record(lang, run)
    if run.position.game_id:
        footer = small(lang.say("This one is from a game of yours."))
    parts = [heading, board_picture(lang, view, prompt(lang, view)), *buttons, footer]
    return Screen(parts, as_text=as_text)


def answer(lang: Language, run: Run, solution: Solution, as_text: bool) -> Screen:
    """The button is above the picture, so that a second tap on it meets no slot."""
    assert run.picked
    view, picked = run.position.state.view(), slot_name(lang, run.picked)
    if run.is_solved:
        verdict = "### " + lang.say("✅ Right: {slot}", slot=picked)
        picture = answer_picture(lang, view, run.picked, None)
        label, accent = lang.say_as("button", "Next puzzle"), GREEN
    else:
        verdict = lines(
            "### " + lang.say("❌ The best was {slot}", slot=slot_name(lang, solution.best)),
            lang.say(
                "You chose {slot}, which costs {points} points and ends the run.",
                slot=picked,
                points=lang.number(solution.cost, 1),
            ),
        )
        picture = answer_picture(lang, view, solution.best, run.picked)
        label, accent = lang.say_as("button", "New run"), GREY
    onward = Button(label, presses.NextPuzzle(), Style.GREEN)
    text = lines(verdict, why(lang, solution.reason))
    return Screen([[onward], text, picture, _record(lang, run)], accent, as_text)


def _record(lang: Language, run: Run) -> str:
    # Translators: a run is a series of puzzles solved in a row.
    return small(
        lang.say("This run: {length} · your best: {best}", length=run.length, best=run.best)
    )
