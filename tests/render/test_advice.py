import gettext
import subprocess
import sys
from dataclasses import replace

import pytest

from bot.coach.hints import Hint
from bot.coach.reasons import Fact, Kind, Reason
from bot.coach.reviews import Move, Review
from bot.engine import Deck, Solitaire
from bot.language import ENGLISH, Language
from bot.render import advice
from tests.support.games import DECK

MOVE = Move(1, Solitaire(Deck.parse(DECK)).view(), slot=17, best=1, expected=41.2, cost=1.74)


def review(*costs):
    return Review(tuple(replace(MOVE, cost=cost) for cost in costs), 40)


def test_a_hint_is_the_best_slot_and_its_reason():
    reason = Reason(Fact.SAVES_DISCARD, Kind.DISCARD, 3)
    lines = advice.hint(ENGLISH, Hint(3, reason)).splitlines()
    assert lines == ["Best: slot 3.", "Slot 3 saves a discard for a worse card."]
    assert advice.hint(ENGLISH, Hint(17, None)) == "Best: discard slot 17."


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
    assert "1,7" in advice.mistake(german, MOVE)


def test_advice_loads_no_picture_library():
    command = [sys.executable, "-c", "import sys, bot.render.advice; print('PIL' in sys.modules)"]
    assert subprocess.check_output(command) == b"False\n"
