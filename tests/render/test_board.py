import io
import re
from dataclasses import replace

from hypothesis import given
from PIL import Image

from bot.engine import Deck, Duel, Solitaire
from bot.engine.board import Hand
from bot.engine.totals import Total
from bot.language import ENGLISH
from bot.render import badges, board, charts, duel, text
from bot.render.canvas import FELT
from bot.render.grid import grid
from bot.render.png import png
from tests.support.games import DECK
from tests.support.strategies import solitaires


def test_the_text_board_is_the_specifications():
    deck = Deck.parse("7H 3C 5D KD QH AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS 2H 3H")
    rows = grid(Solitaire(deck, (3, 4, 7, 12, 13, 15)).view()).splitlines()
    assert [" ".join(row.split()) for row in rows] == [
        "1 2 7H 3C 5",
        "6 5D 8 9 10",
        "N/A 11 KD QH N/A",
        "N/A 14 AS 16 N/A",
        "",
        "Discards: 17 18 19 20",
    ]


@given(solitaires())
def test_any_board_is_a_small_picture_that_its_alt_text_describes(game):
    data, words = board.picture(ENGLISH, game.view()), text.description(ENGLISH, game.view())
    assert Image.open(io.BytesIO(data)).mode == "P" and len(data) < 60_000
    assert len(words) <= 1024
    assert all(str(card) in words for card in game.view().board if card)


def test_a_png_decodes_to_the_very_same_pixels():
    drawn = badges.final_score(ENGLISH, 46, (151, 207))
    decoded = Image.open(io.BytesIO(png(drawn)))
    assert decoded.size == (151, 207) and decoded.tobytes() == drawn.tobytes()
    assert decoded.convert("RGB").getpixel((0, 0)) == FELT
    Image.open(io.BytesIO(png(drawn))).verify()


def test_the_last_card_and_the_best_slot_are_marked():
    view = Solitaire(Deck.parse(DECK), (1, 17)).view()
    pictures = {board.picture(ENGLISH, replace(view, last_slot=slot)) for slot in (1, 17, None)}
    assert len(pictures | {board.picture(ENGLISH, view, starred=2)}) == 4


def test_a_soft_total_differs_from_a_hard_one_in_more_than_colour():
    hard, soft = (Hand("Row 1", (1, 2, 3), 2, Total(21, soft)) for soft in (False, True))
    drawn = [png(badges.for_hand(ENGLISH, hand, final=False)) for hand in (hard, soft)]
    first, second = (Image.open(io.BytesIO(data)).convert("1") for data in drawn)
    assert first.tobytes() != second.tobytes()


def test_a_blackjack_differs_from_any_other_21_in_more_than_colour():
    hands = [Hand("Column", slots, len(slots), Total(21)) for slots in ((1, 6), (11, 12, 13))]
    drawn = [png(badges.for_hand(ENGLISH, hand, final=False)) for hand in hands]
    first, second = (Image.open(io.BytesIO(data)).convert("1") for data in drawn)
    assert first.tobytes() != second.tobytes()


def test_a_board_with_no_card_to_place_is_not_called_finished():
    view = replace(Solitaire(Deck.parse(DECK), (1, 2)).view(), card=None)
    assert text.description(ENGLISH, view).startswith("Row 1: AS, 2H, [3], [4], [5]; total 13")


@given(solitaires())
def test_the_text_board_has_each_card_in_bold_and_each_free_slot_in_brackets(game):
    view = game.view()
    rows, _, discards = text.in_lines(ENGLISH, view)
    cells = re.findall(r"\*\*(\w+)\*\*|\[(\d+)\]", " ".join([*rows, discards]))
    assert cells == [(str(c), "") if c else ("", str(n)) for n, c in enumerate(view.board, 1)]


def test_every_snapshot_of_the_longest_duel_hand_shows():
    hands = [(1,) * 21 + (last,) for last in (1, 2)]
    cards = [
        duel.picture(ENGLISH, Duel(hands=(hand, ())).view(), {1: None, 2: None}, True)
        for hand in hands
    ]
    first, second = (Image.open(io.BytesIO(data)).crop((0, 70, 620, 210)) for data in cards)
    assert first.tobytes() != second.tobytes()


def test_scores_fall_into_bands_of_five():
    assert charts.bands_in_words(ENGLISH, {0: 1, 44: 2, 40: 1, 69: 5000}).endswith(
        "0–4: 1, 40–44: 3, 65–69: 5000."
    )
    assert charts.distribution(ENGLISH, {0: 1, 69: 5000}).startswith(b"\x89PNG")
