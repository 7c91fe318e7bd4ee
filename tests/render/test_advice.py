import gettext
import subprocess
import sys
from dataclasses import replace

import pytest

from bot.coach.hints import Hint, Suggestion
from bot.coach.reasons import Kind, Reason
from bot.coach.reviews import Move, Review
from bot.engine import Deck, Solitaire
from bot.language import ENGLISH, Language
from bot.render import advice
from tests.support.games import DECK

BUST = Reason(Kind.BUST, 3, 9, 1, 0.31, 0.68, ())
MOVE = Move(1, Solitaire(Deck.parse(DECK)).view(), slot=17, best=1, expected=41.2, cost=1.74)


def review(*costs):
    return Review(tuple(replace(MOVE, cost=cost) for cost in costs), 40)


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (BUST, "Row 2 busts more often with slot 9 than with slot 3 (68% against 31%)."),
        (
            Reason(Kind.BLACKJACK, 1, 17, 4, 1, 0.25, (0,)),
            "Column 1 makes a blackjack more often with slot 1 than with discard slot 17 "
            "(100% against 25%). Playing slot 1 gives up row 1, but is worth it.",
        ),
        (
            Reason(Kind.TWENTY_ONE, 14, 2, 3, 0.5, 0, ()),
            "Row 4 makes 21 more often with slot 14 than with slot 2 (50% against 0%).",
        ),
        (
            Reason(Kind.TOTAL, 9, 10, 8, 4.31, 1, ()),
            "Column 5 averages more points with slot 9 than with slot 10 (4.3 against 1.0).",
        ),
        (
            Reason(Kind.DISCARD, 2, 17, None, 1.72, 0, (0, 5)),
            "Playing slot 2 saves a discard for later, which is worth about 1.7 points. "
            "Playing slot 2 gives up row 1 and column 2, but is worth it.",
        ),
    ],
    ids=list(Kind),
)
def test_each_kind_of_reason_has_its_sentence(reason, words):
    assert advice.reason(ENGLISH, reason) == words


def test_a_hint_gives_the_best_move_its_reason_and_the_runners_up():
    hint = Hint((Suggestion(3, 43.52), Suggestion(9, 41), Suggestion(17, 40.5)), BUST)
    lines = ["Best: slot 3. Expect 43.5 points.", advice.reason(ENGLISH, BUST)]
    lines += ["Or slot 9: 41.0 points.", "Or discard slot 17: 40.5 points."]
    assert advice.hint(ENGLISH, hint).splitlines() == lines
    assert advice.hint(ENGLISH, Hint(hint.suggestions[:1], None)) == lines[0]


@pytest.mark.parametrize(
    ("costs", "hinted", "words"),
    [
        ((0, 0), False, "Flawless: every move was as good as the coach's."),
        ((0, 0), True, "No clear mistakes. You gave away 0.0 expected points."),
        ((0.2, 0.4), False, "No clear mistakes. You gave away 0.6 expected points."),
        ((0.2, 2), False, "You gave away 2.2 expected points, with 1 mistake."),
        ((1, 2), True, "You gave away 3.0 expected points, with 2 mistakes."),
    ],
)
def test_only_a_perfect_game_without_hints_is_flawless(costs, hinted, words):
    assert advice.verdict(ENGLISH, review(*costs), hinted=hinted) == words


def test_a_mistake_and_the_course_of_a_game():
    assert advice.mistake(ENGLISH, MOVE) == (
        "Move 1: AS to discard slot 17 cost 1.7 points. Better: slot 1."
    )
    assert advice.course(ENGLISH, review(0, 0, 0)).endswith("each move: 41, 41 and 41.")


def test_each_kind_of_mistake_has_its_own_phrase():
    assert len({advice.kind(ENGLISH, kind).lower() for kind in Kind}) == len(Kind)


def test_numbers_follow_the_language():
    german = Language("de", gettext.NullTranslations())
    assert "1,7" in advice.mistake(german, MOVE) and "68\xa0%" in advice.reason(german, BUST)


def test_advice_loads_no_picture_library():
    command = [sys.executable, "-c", "import sys, bot.render.advice; print('PIL' in sys.modules)"]
    assert subprocess.check_output(command) == b"False\n"
