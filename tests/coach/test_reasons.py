"""Reasons are read here as a player reads them, and checked against the board by the engine."""

import re
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import pytest

from benchmarks.reasons import FORESEEN, amateur_game, remeasure
from bot.coach import best_slot, reviews
from bot.coach.hints import hint
from bot.coach.reasons import Kind, Reason, commend, explain
from bot.engine import Card, SolitaireView
from bot.engine.cards import ALL_CARDS
from bot.language import ENGLISH
from bot.render import advice
from bot.render.reasons import why


class Case(NamedTuple):
    move: reviews.Move
    reason: Reason | None
    marked: set[int]

    @property
    def text(self):
        return why(ENGLISH, self.reason).lower()


def board(text, card):
    cards = tuple(None if name == "." else Card.parse(name) for name in text.split())
    return SolitaireView(cards + (None,) * (20 - len(cards)), Card.parse(card))


def placed(view, slot, card=None):
    return replace(view, board=(*view.board[: slot - 1], card or view.card, *view.board[slot:]))


def made_21(view, slot):
    hands = placed(view, slot).hands
    return [
        hand for hand in hands if slot in hand.slots and hand.is_full and hand.total.value == 21
    ]


def hand_named(view, text):
    named = [hand for hand in view.hands if hand.name.lower() in text]
    return named[0] if named else None


def slots_named(text):
    return {int(slot) for slot in re.findall(r"slot (\d+)", text)}


@pytest.fixture(scope="module")
def mistakes():
    moves = [move for n in range(50) for move in reviews.review(amateur_game(n)).mistakes]
    return [Case(m, explain(m.view, m.best, m.slot), {m.best, m.slot}) for m in moves]


@pytest.fixture(scope="module")
def cases(mistakes):
    """The mistakes that have a reason, and hints on some of the same boards."""
    hints = [Case(move, hint(move.view).reason, {move.best}) for move, *_ in mistakes[::3]]
    return [case for case in mistakes + hints if case.reason]


def matching(cases, pattern):
    found = [(case, match) for case in cases if (match := re.search(pattern, case.text))]
    assert found
    return found


def test_the_stored_kinds_never_change():
    assert set(Kind) == {"bust", "blackjack", "twentyone", "total", "discard"}


def test_nearly_every_mistake_has_a_reason_and_every_kind_occurs(mistakes):
    assert len(mistakes) > 200
    assert fmean(case.reason is not None for case in mistakes) >= 0.95
    assert {case.reason.kind for case in mistakes if case.reason} == set(Kind)


def test_a_21_that_the_better_slot_completes_comes_first(cases):
    for case in cases:
        made = made_21(case.move.view, case.move.best)
        opening = re.match(r"slot \d+ makes (21|a blackjack)|both slots make 21", case.text)
        assert bool(opening) == bool(made), case.text
        if opening and opening[1]:
            assert (opening[1] == "a blackjack") == any(hand.is_blackjack for hand in made)
        elif opening:
            assert made_21(case.move.view, case.move.slot), case.text


def test_a_reason_is_short(cases):
    for case in cases:
        assert 1 <= case.text.count(".") <= 2 and len(case.text) <= 125, case.text
        # "18 of 33" is one chance, and "make 21" names the goal.
        numbers = re.findall(r"\d+(?: of \d+)?", re.sub(r"makes? 21", "", case.text))
        assert len(numbers) <= 3, case.text


def test_only_marked_slots_and_the_hands_of_the_two_slots_are_named(cases):
    for case in cases:
        assert slots_named(case.text) <= case.marked, case.text
        if (hand := hand_named(case.move.view, case.text)) and len(case.marked) == 2:
            assert slots_named(case.text) & set(hand.slots), case.text


def test_no_estimate_is_quoted_and_what_depends_on_the_coach_names_it(cases):
    for case in cases:
        assert not re.search(r"%|always|gives up|\d\.\d", case.text)
        if re.search(r"often|scores|does better|rather|no good", case.text):
            assert "the coach" in case.text


def test_a_quoted_total_is_the_hands_total(cases):
    for case, match in matching(
        cases, r"slot (\d+) (\w+) (\w+ \d)[a-z, ]*? (?:to|on|only|with) (\d+)"
    ):
        hand = hand_named(placed(case.move.view, int(match[1])), match[3])
        assert hand.total.value == int(match[4]), case.text
        assert hand.total.bust == (match[2] == "busts"), case.text
        assert hand.total.bust or hand.is_full == (match[2] != "takes"), case.text


def test_a_chance_is_counted_card_by_card(cases):
    for case, match in matching(cases, r"(\d+) of (\d+) unseen|no longer|no unseen card"):
        (slot,) = slots_named(case.text)
        view = placed(case.move.view, slot)
        (last,) = (free for free in hand_named(view, case.text).slots if not view.at(free))
        unseen = [card for card in ALL_CARDS if card not in view.board]
        totals = [hand_named(placed(view, last, card), case.text).total for card in unseen]
        cards = sum(total.bust if "bust it" in case.text else total.value == 21 for total in totals)
        assert (int(match[1] or 0), int(match[2] or len(unseen))) == (cards, len(unseen)), case.text


def test_a_bust_by_the_better_slot_is_admitted_and_never_made_up(cases):
    for case in cases:
        hands = zip(case.move.view.hands, placed(case.move.view, case.move.best).hands, strict=True)
        busts = any(after.total.bust and not before.total.bust for before, after in hands)
        admitted = bool(re.search(r"worth busting|better slot busts", case.text))
        assert admitted == busts or case.reason.both_make_21, case.text


def test_what_is_said_of_the_coachs_play_holds_on_fresh_shuffles(mistakes):
    foreseen = [case for case in mistakes if case.reason and case.reason.fact in FORESEEN]
    assert 0.1 < len(foreseen) / len(mistakes) < 0.25
    assert fmean(min(remeasure(move, reason, 160)) > 0 for move, reason, _ in foreseen) >= 0.95


# A king in slot 1 makes a blackjack in column 1 and busts row 1.
SACRIFICE = board(".  3C 2H 3S KD   AS 2C 2D 3H .   7C 6D .   .  9S .", "KS")
LAST_CARD = board("KD 5C 4D 3S KH   AS 2C 2D 3H AD   7C 6D 8C   5S 9S .   QS QH QD", "7S")


@pytest.mark.parametrize(
    ("view", "better", "worse", "words"),
    [
        (board(". . . . AS", "KS"), 10, 17, "Slot 10 makes a blackjack: 10 points."),
        (SACRIFICE, 1, 14, "Slot 1 makes a blackjack: 10 points. That is worth busting a hand."),
        (LAST_CARD, 16, 20, "Slot 16 makes 21 in its column and 21 in its row."),
        (
            board(". . . 4S .   . . . 4H .   . . 9S", "7S"),
            7,
            16,
            "Slot 16 busts column 4, with 24.",
        ),
        (
            board(". . . . KS", "5S"),
            12,
            10,
            "Slot 10 ends column 5 on 15, when it could make a blackjack.",
        ),
    ],
)
def test_a_reason_in_words(view, better, worse, words):
    assert why(ENGLISH, explain(view, better, worse)) == words


def test_a_long_row_that_the_coach_gives_up_is_not_called_lost():
    view = board("", "8S")
    assert re.fullmatch(r"Slot \d+ takes .*the coach.*", why(ENGLISH, explain(view, 11, 3)))


def test_a_slot_that_is_no_better_has_no_reason():
    assert explain(SACRIFICE, 17, 1) is explain(SACRIFICE, 17, 18) is None


def test_a_discard_is_called_forced_only_if_every_slot_busts():
    assert "Anywhere" in why(ENGLISH, commend(replace(LAST_CARD, card=Card.parse("KS")), 20, 16))
    assert "The coach" in why(ENGLISH, commend(SACRIFICE, 17, 14))


def test_a_hint_passes_over_equal_slots_to_find_its_reason():
    view = board("", "AS")
    assert hint(view).slot == best_slot(view) and hint(view).reason.kind is Kind.BLACKJACK


def test_a_hint_says_what_its_slot_does_before_it_speaks_of_discards():
    assert "Slot 11 takes " in advice.hint(ENGLISH, hint(board("", "4D")))


def test_a_forced_move_is_hinted_without_a_reason():
    view = placed(LAST_CARD, 20, Card.parse("QC"))
    assert advice.hint(ENGLISH, hint(view)) == "Best: slot 16."
