"""What a board and a result say, for games that would be slow to bring about."""

from dataclasses import replace

import pytest

from bot.core.members import Member, Player
from bot.features.league.daily import screens as daily_screens
from bot.features.learn.model import Comparison
from bot.features.learn.screens import compare
from bot.features.solitaire.model import Board, Rival, Standing, Status
from bot.features.solitaire.modes import Mode
from bot.features.solitaire.screens import result
from bot.language import ENGLISH
from tests.cogs.fakes import Seen
from tests.samples.made_up import DAY, game_of

ANN, BOB = Member(1, "Ann"), Member(2, "Bob")
REGULAR = Player(games=10)


def board_of(placed=16, player=REGULAR, board=None, **game):
    return Board(replace(game_of(ANN, placed=placed), **game), player, ANN, **board or {})


def seen(*arguments, **options):
    return Seen(result.current(ENGLISH, board_of(*arguments, **options)))


@pytest.mark.parametrize(
    ("game", "remarks"),
    [
        ({"score": 52, "par": 52, "given_away": 9}, []),
        ({"score": 52, "par": 52, "given_away": 1}, ["Excellent choices."]),
        ({"score": 40, "par": 46, "given_away": 4}, ["Good choices."]),
        ({"score": 25, "par": 30, "given_away": 9}, ["Hard cards: par is usually 44."]),
        ({"score": 31, "par": 46, "given_away": 9}, ["**Review** shows what to change."]),
        ({"score": 30, "par": 46, "given_away": 9}, ["First, try to beat 30."]),
        ({"score": 40, "par": 46, "given_away": 1, "hinted": True}, []),
        ({"score": 40, "par": None, "given_away": None}, []),
    ],
)
def test_a_result_makes_one_remark_at_most(game, remarks):
    heading, par, *rest, byline = seen(player=Player(), **game).text.splitlines()
    assert heading == f"## {game['score']} points" and "par" in par.lower()
    assert rest == remarks and byline.startswith("-# Solitaire · Ann")


def test_a_daily_result_leads_with_rank_and_streak():
    standing = Standing(2, 14, 5, 99, None)
    shown = seen(mode=Mode.DAILY, day=DAY, board={"standing": standing})
    assert shown.text.splitlines()[:3] == [
        "## Rank **2** of 14",
        "🔥 5-day streak · **46 points**",
        "Par 46. You matched the coach!",
    ]
    assert list(shown.buttons) == ["Review", "Compare", "Share"]
    offer = {"standing": replace(standing, offers_recap=True)}
    assert "Post a daily recap here" in seen(mode=Mode.DAILY, day=DAY, board=offer).buttons


def test_a_daily_that_was_quit_says_that_the_try_is_spent():
    assert "try at this deal is spent" in seen(3, mode=Mode.DAILY, day=DAY, status=Status.QUIT).text


@pytest.mark.parametrize(
    ("mode", "theirs", "outcome"),
    [
        (Mode.FACE_OFF, 45, "**You win!** Bob scored 45."),
        (Mode.FACE_OFF, 46, "**It's a tie** with Bob."),
        (Mode.FACE_OFF, 47, "**Bob wins** with 47."),
        (Mode.FACE_OFF, 0, "**You win!** Bob scored 0."),
        (Mode.FACE_OFF, None, "**You finished first.** The face-off's card shows how it ends."),
        (Mode.CHALLENGE, 45, "**You beat Bob**, who scored 45."),
        (Mode.CHALLENGE, 47, "Bob scored more: 47."),
    ],
)
def test_a_result_says_who_won(mode, theirs, outcome):
    shown = seen(mode=mode, contest_id=9, board={"rival": Rival(BOB, theirs)})
    assert shown.text.splitlines()[:2] == ["## 46 points", outcome]
    assert ("Compare" in shown.buttons) == (theirs is not None)


def test_a_challenges_board_names_the_score_to_beat():
    shown = seen(3, mode=Mode.CHALLENGE, board={"rival": Rival(BOB, 42)})
    assert "To beat: **42** · Bob" in shown.text and "Hint" not in shown.buttons


def test_a_face_offs_board_has_its_deadline_and_only_slots():
    shown = seen(3, mode=Mode.FACE_OFF, board={"rival": Rival(BOB), "deadline": 99})
    assert "\n⏳ **Ends <t:99:R>**" in shown.text and "Face-off with Bob" in shown.text
    assert all(label.isdigit() for label in shown.buttons)


def test_an_idle_player_is_told_when_the_deal_is_cut_short():
    shown = seen(3, mode=Mode.PARTY, board={"deadline": 99, "cut_at": 50})
    assert "Move <t:50:R> or the deal ends" in shown.text and "<t:99" not in shown.text


def test_compare_calls_a_tie_a_tie():
    found = Comparison(board_of(), game_of(BOB), BOB)
    assert "Bob (Tied)" in Seen(compare.compare(ENGLISH, found, game_of(BOB).view)).text


def test_a_share_card_gives_each_kind_of_hand_a_shape():
    board = board_of(mode=Mode.DAILY, day=DAY, board={"standing": Standing(1, 1, 1, 99, None)})
    assert "✅✅✅🟡 rows\n⭐✅🟡❌▫️ columns" in Seen(daily_screens.share_card(ENGLISH, board)).text
