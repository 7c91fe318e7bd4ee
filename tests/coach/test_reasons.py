"""Reasons are read here as a player reads them, and checked against the board by the engine."""

import re
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import pytest

from benchmarks.reasons import FORESEEN, amateur_game, remeasure
from bot.coach import best_slot, reviews
from bot.coach.hints import hint
from bot.coach.puzzles import puzzle_at
from bot.coach.reasons import Fact, Kind, Reason, commend, explain
from bot.engine import Card, Deck, Solitaire, SolitaireView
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
    assert fmean(case.reason.fact is not Fact.UNCLEAR for case in mistakes) >= 0.95
    assert {case.reason.kind for case in mistakes} >= set(Kind)


def busted(view, slot):
    hands = zip(view.hands, placed(view, slot).hands, strict=True)
    return [after for before, after in hands if after.total.bust and not before.total.bust]


def blackjacks(view):
    return {s for s in view.legal_slots if any(hand.is_blackjack for hand in made_21(view, s))}


def test_what_a_slot_makes_at_once_is_admitted_first_and_never_made_up(cases):
    for case in cases:
        view = case.move.view
        opening = re.match(r"(slot \d+ (makes (21|a blackjack)|busts)[^.]*\. ?)*", case.text)[0]
        said = {int(slot): text for slot, text in re.findall(r"slot (\d+) ([^.]*)", opening)}
        for slot in case.marked | said.keys():
            text, made = said.get(slot, ""), made_21(view, slot)
            assert ("a blackjack" in text) == any(hand.is_blackjack for hand in made), case.text
            assert ("21 in" in text) == any(not hand.is_blackjack for hand in made), case.text
            assert ("busts" in text) == bool(busted(view, slot)), case.text
        assert not blackjacks(view) or blackjacks(view) & said.keys(), case.text


def test_a_mistake_that_looks_better_is_also_told_why_it_is_not(mistakes):
    odd = [case for case in mistakes if case.move.slot in blackjacks(case.move.view)]
    assert odd and all("the coach" in case.text or "21" in case.text for case in odd)


def test_a_blackjack_is_never_a_wrong_answer_or_a_missed_blackjack():
    game = begun("JD JS 2H 3C 9C AD", 6, 3, 9, 7, 13)
    assert best_slot(game.view()) != 1 and puzzle_at(game) is None
    assert reviews.assess(game.place(1)).puzzle_moves.count(5) == 0
    for number in range(50):
        for turn in range(16):
            game = replace(amateur_game(number), moves=amateur_game(number).moves[:turn])
            if (slots := blackjacks(game.view())) and (puzzle := puzzle_at(game)):
                assert slots <= set(puzzle.right)


def begun(cards, *slots):
    known = Deck.parse(cards).cards
    return Solitaire(Deck([*known, *(card for card in ALL_CARDS if card not in known)]), slots)


@pytest.mark.parametrize(
    ("game", "played", "opening"),
    [
        (begun("2S QC KS AD", 7, 12, 6), 9, "Slot 1 makes a blackjack: 10 points. Even so"),
        (begun("JD JS 2H 3C 9C AD", 6, 3, 9, 7, 13), 1, "Slot 1 makes a blackjack: 10 points. Ev"),
        (
            begun(
                "9S QH 8H 7D 5H 4S 3D QC 5S 4C 2S 4H 7S AH",
                *(16, 2, 15, 19, 3, 14, 7, 6, 8, 11, 9, 13, 17),
            ),
            1,
            "Slot 1 makes a blackjack: 10 points. Slot 10 makes 21 in row 2. Even so",
        ),
    ],
)
def test_a_blackjack_that_the_coach_puts_off_is_named(game, played, opening):
    text = why(ENGLISH, explain(game.view(), best_slot(game.view()), played))
    assert text.startswith(opening) and "two blackjacks" in text


def test_every_hint_has_a_sentence():
    game = amateur_game(1)
    for turn in range(len(game.moves)):
        view = replace(game, moves=game.moves[:turn]).view()
        assert advice.hint(ENGLISH, hint(view)).count("\n") == 1


def test_a_reason_is_short(cases):
    for case in cases:
        most = 125 if len(case.reason.made) + bool(case.reason.preferred) < 2 else 260
        assert 1 <= case.text.count(".") <= 5 and len(case.text) <= most, case.text


def test_only_marked_slots_and_the_hands_of_the_two_slots_are_named(cases):
    for case in cases:
        assert slots_named(case.text) <= case.marked | {m.slot for m in case.reason.made}
        if (hand := hand_named(case.move.view, case.text)) and len(case.marked) == 2:
            assert slots_named(case.text) & set(hand.slots), case.text


def test_no_estimate_is_quoted_and_what_depends_on_the_coach_names_it(cases):
    for case in cases:
        assert not re.search(r"%|always|gives up|\d\.\d", case.text)
        if re.search(r"often|scores|does better|rather|no good", case.text):
            assert "the coach" in case.text


def test_a_quoted_total_is_the_hands_total(cases):
    for case, match in matching(
        cases, r"slot (\d+) (\w+) (\w+ \d)[a-z, ]*? (?:on|only|with) (\d+)"
    ):
        hand = hand_named(placed(case.move.view, int(match[1])), match[3])
        assert hand.total.value == int(match[4]), case.text
        assert hand.total.bust == (match[2] == "busts"), case.text
        assert hand.total.bust or hand.is_full, case.text


def test_a_chance_is_counted_card_by_card(cases):
    for case, match in matching(cases, r"(\d+) of (\d+) unseen|no longer|no unseen card"):
        view, text = placed(case.move.view, case.reason.slot), case.text.split(". ")[-1]
        (last,) = (free for free in hand_named(view, text).slots if not view.at(free))
        unseen = [card for card in ALL_CARDS if card not in view.board]
        totals = [hand_named(placed(view, last, card), text).total for card in unseen]
        cards = sum(total.bust if "bust it" in text else total.value == 21 for total in totals)
        assert (int(match[1] or 0), int(match[2] or len(unseen))) == (cards, len(unseen)), case.text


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
        (SACRIFICE, 1, 17, "Slot 1 makes a blackjack in column 1, but busts row 1."),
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
    assert re.fullmatch(r"Slot \d+ adds .*the coach.*", why(ENGLISH, explain(view, 11, 3)))


def test_a_slot_that_is_no_better_has_no_reason():
    assert explain(SACRIFICE, 17, 1) is explain(SACRIFICE, 17, 18) is None


def test_a_discard_is_called_forced_only_if_every_slot_busts():
    assert "Anywhere" in why(ENGLISH, commend(replace(LAST_CARD, card=Card.parse("KS")), 20, 16))
    assert "The coach" in why(ENGLISH, commend(SACRIFICE, 17, 14))


def test_a_hint_passes_over_equal_slots_to_find_its_reason():
    view = board("", "AS")
    assert hint(view).slot == best_slot(view) and hint(view).reason.kind is Kind.BLACKJACK


def test_a_hint_says_what_its_slot_does_before_it_speaks_of_discards():
    assert "Slot 11 adds " in advice.hint(ENGLISH, hint(board("", "4D")))


def test_a_forced_move_is_hinted_with_what_it_makes():
    view = placed(LAST_CARD, 20, Card.parse("QC"))
    assert advice.hint(ENGLISH, hint(view)).startswith("Best: slot 16.\nSlot 16 makes 21")
