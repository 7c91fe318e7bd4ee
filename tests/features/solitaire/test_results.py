"""What a board and a result say, for games that would be slow to bring about."""

from dataclasses import replace

import pytest

from bot.chat.components import pictures_of
from bot.core.members import Member, Player
from bot.features.daily import screens as daily_screens
from bot.features.daily.model import DailyBoard, Standing
from bot.features.solitaire import compare_screens as compare
from bot.features.solitaire import result_screens as result
from bot.features.solitaire.model import Board, Comparison, Rival, Status
from bot.language import ENGLISH
from cogs.challenge import CHALLENGE_MODE
from cogs.cup import CUP_MODE
from cogs.daily import DAILY_MODE
from cogs.faceoff import FACE_OFF_MODE
from cogs.party import PARTY_MODE
from tests.cogs.fakes import Seen
from tests.samples.made_up import DAY, PARTS, game_of
from tests.support.drawn import cards_drawn

ANN, BOB = Member(1, "Ann"), Member(2, "Bob")
REGULAR = Player(games=10)
BELOW = "5 hands made 21 · your usual is 50"


def board_of(placed=16, player=REGULAR, board=None, **game):
    kind = Board
    if "standing" in (board or {}):
        kind, game = DailyBoard, {"mode": DAILY_MODE, "day": DAY} | game
    return kind(replace(game_of(ANN, placed=placed), **game), player, ANN, **board or {})


def seen(*arguments, **options):
    return Seen(result.current(ENGLISH, board_of(*arguments, **options), PARTS))


def praise(**how):
    heading, *said, _ = seen(**{"usual": 50, "par": 47} | how).text.splitlines()
    assert heading == "## 46 points"
    return said


@pytest.mark.parametrize(
    ("how", "said"),
    [
        ({}, [BELOW]),
        ({"usual": 46}, ["**Right on your usual**"]),
        ({"par": 45}, ["🏅 **Beat the coach**", f"{BELOW} · par 45"]),
        ({"par": 45, "hinted": True}, ["5 hands made 21"]),
        ({"is_best": True, "usual": 40}, ["🏅 **Personal best**", "**6 above your usual**"]),
        ({"board": {"standing": Standing(5, 5, 1, None, None)}}, [BELOW]),
        ({"board": {"standing": Standing(5, 5, 7, None, None)}}, ["🏅 **7-day streak**", BELOW]),
        (
            {"board": {"standing": Standing(2, 5, 21, None, None)}},
            [BELOW, "Today: rank **2** of 5 so far", "🔥🔥 21-day streak · next: 30"],
        ),
        (
            {"mode": FACE_OFF_MODE, "is_first_win": True, "board": {"rival": Rival(BOB, 9)}},
            ["**You win!** Bob scored 9.", "🏅 **First win**", BELOW],
        ),
    ],
)
def test_a_result_has_the_score_and_then_the_best_true_things(how, said):
    assert praise(**how) == said


def test_no_bust_and_two_blackjacks_are_marked_in_words_and_in_the_picture():
    deck = "AS 2H 2C 2D AH KH 3H 3C 3D KS 4H 4C 4D 5H 5C 5D 9S 9H 9C 9D"
    shown = seen(deck=deck)
    assert "No bust" not in shown.text and "🏅 **Two blackjacks**" in shown.text
    assert pictures_of(shown.screen)[0].draw.args[-1] == "TWO BLACKJACKS"
    low = "AS 2H 2C 2D AH AC 3H 3C 3D AD 4H 4C 4D 5H 5C 5D 9S 9H 9C 9D"
    assert "🏅 **No bust**" in seen(deck=low).text


def test_a_tie_in_a_cup_says_who_goes_on():
    assert "whoever finished first" in seen(mode=CUP_MODE, board={"rival": Rival(BOB, 46)}).text


def test_a_first_game_teaches_each_rule_and_a_later_one_none():
    def small_print(player):
        return "\n".join(seen(placed, player).text for placed in range(16))

    for rule in "close to 21", "take two cards", "corner buttons", "tens and aces":
        assert rule in small_print(Player()) and rule not in small_print(REGULAR)


def test_a_daily_result_offers_another_game():
    standing = Standing(2, 14, 5, 99, None)
    shown = seen(mode=DAILY_MODE, day=DAY, board={"standing": standing})
    assert list(shown.buttons) == ["Review", "Compare", "Share", "Another game"]
    offer = {"standing": replace(standing, offers_recap=True)}
    assert "Set up a daily post" in seen(mode=DAILY_MODE, day=DAY, board=offer).buttons


def test_a_daily_that_was_quit_says_that_the_try_is_spent():
    assert "try at this deal is spent" in seen(3, mode=DAILY_MODE, day=DAY, status=Status.QUIT).text


@pytest.mark.parametrize(
    ("mode", "theirs", "outcome"),
    [
        (FACE_OFF_MODE, 45, "**You win!** Bob scored 45."),
        (FACE_OFF_MODE, 46, "**It's a tie** with Bob."),
        (FACE_OFF_MODE, 47, "**Bob wins** with 47."),
        (FACE_OFF_MODE, 0, "**You win!** Bob scored 0."),
        (FACE_OFF_MODE, None, "**You finished first.** The card in the channel shows how it ends."),
        (CHALLENGE_MODE, 45, "**You beat Bob**, who scored 45."),
        (CHALLENGE_MODE, 47, "Bob scored more: 47."),
    ],
)
def test_a_result_says_who_won(mode, theirs, outcome):
    shown = seen(mode=mode, contest_id=9, board={"rival": Rival(BOB, theirs)})
    assert shown.text.splitlines()[:2] == ["## 46 points", outcome]
    assert ("Compare" in shown.buttons) == (theirs is not None)


def test_a_challenges_board_names_the_score_to_beat():
    shown = seen(3, mode=CHALLENGE_MODE, board={"rival": Rival(BOB, 42)})
    assert "To beat: **42** · Bob" in shown.text and "Hint" not in shown.buttons


def test_a_face_offs_board_has_its_deadline_and_no_way_out():
    shown = seen(3, mode=FACE_OFF_MODE, board={"rival": Rival(BOB), "deadline": 99})
    assert "\n⏳ **Ends <t:99:R>**" in shown.text and "Face-off with Bob" in shown.text
    assert [label for label in shown.buttons if not label.isdigit()] == ["Rules"]


def test_an_idle_player_is_told_when_the_deal_is_cut_short():
    shown = seen(3, mode=PARTY_MODE, board={"deadline": 99, "cut_at": 50})
    assert "Move <t:50:R> or the deal ends" in shown.text and "<t:99" not in shown.text


def test_compare_calls_a_tie_a_tie():
    found = Comparison(board_of(), game_of(BOB), BOB)
    assert "Bob (Tied)" in Seen(compare.compare(ENGLISH, found, None)).text


def test_a_share_card_draws_each_hands_points_and_no_card():
    board = board_of(mode=DAILY_MODE, day=DAY, board={"standing": Standing(1, 1, 1, 99, None)})
    card = daily_screens.share_card(ENGLISH, board)
    assert "Row 4: +5. Column 1: +10" in pictures_of(card)[0].alt and not cards_drawn(card)
    assert len(cards_drawn(result.result(ENGLISH, board, PARTS))) == 16


def test_a_text_board_has_its_rows_in_ordinary_text():
    shown = seen(5, Player(as_text=True, games=10)).text.splitlines()
    assert [line[:3] for line in shown[:4]] == ["Row"] * 4


def test_only_a_final_has_a_second_place():
    lost = {"rival": Rival(BOB, 50)}
    assert "You're second!" in seen(mode=CUP_MODE, board=lost).text
    assert "You're out" in seen(mode=CUP_MODE, board=lost | {"rounds": 2}).text
