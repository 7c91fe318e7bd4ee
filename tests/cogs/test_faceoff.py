from types import SimpleNamespace

import pytest

from bot.core.denials import Denial
from bot.core.members import Tally
from bot.features.admin import privacy
from bot.features.faceoff import service as faceoffs
from bot.features.faceoff.model import FACE_OFF, OPEN_SECONDS, FaceOffDenial
from bot.features.faceoff.presses import FaceOffAgain
from bot.features.learn import presses as learn_presses
from bot.features.learn import store as puzzles
from bot.features.records import stats as records
from bot.features.solitaire import presses as solitaire_presses
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.assessor import Assessor
from bot.features.solitaire.model import SolitaireDenial
from cogs.faceoff import FaceOffCog
from cogs.learn.lessons import LessonsCog
from cogs.solitaire import SolitaireCog
from tests.cogs.fakes import why_not
from tests.support.drawn import cards_drawn
from tests.support.games import SCORE, everything, visit

ANN, BOB, CY = 1, 2, 3
BEST, WORSE = range(1, 17), [*range(2, 17), 1]
WORSE_SCORE = 16


class Friends:
    """Members who use the commands and press the latest card."""

    def __init__(self, kit, boards, fake_context):
        self.kit, self.context = kit, fake_context
        self.solitaire, self.cog = SolitaireCog(kit, boards), FaceOffCog(kit, boards)

    @property
    def card(self):
        return self.kit.games.public

    async def offer(self, user=ANN, friend=BOB, *, bot=False, **facts):
        against = SimpleNamespace(id=friend, bot=bot)
        return await self.context(user, **facts).run(self.solitaire.start, against=against)

    async def press(self, user, press):
        press = self.card.buttons[press] if isinstance(press, str) else press
        return await self.context(user, private=False).press(self.cog, press)

    async def play(self, user, slots=BEST):
        board = await self.press(user, "Play these cards")
        for slot in slots:
            board = await self.context(user).press(self.solitaire, board.buttons[f"{slot:02}"])
        await self.refresh()
        return board

    async def refresh(self):
        latest = (await self.stored("contests"))[-1]
        await self.kit.games.advance(FACE_OFF, latest["id"])
        await self.kit.tasks.finish()

    async def stored(self, table):
        return (await self.kit.service.run(everything))[table]

    async def tallies(self):
        counts = [await self.kit.service.run(records.counts, 1, user) for user in (ANN, BOB)]
        names = "faceoff_wins", "faceoff_losses", "faceoff_draws"
        return [Tally(*(found[name] for name in names)) for found in counts]


@pytest.fixture
async def friends(kit, boards, fake_context):
    """Ann has just offered Bob a face-off."""
    friends = Friends(kit, boards, fake_context)
    await friends.offer()
    return friends


async def test_the_card_is_public_and_pings_only_the_friend(friends):
    assert not friends.card.is_private and list(friends.card.screen.pings.users) == [BOB]
    assert list(friends.card.buttons) == ["Play these cards", "Rules", "Decline"]


async def test_yourself_a_bot_and_a_chat_with_no_friend_are_refused(friends):
    assert await why_not(friends.offer(CY, CY)) is FaceOffDenial.FACED_SELF
    assert await why_not(friends.offer(CY, 9, bot=True)) is FaceOffDenial.FACED_BOT
    assert await why_not(friends.offer(CY, place_id=0)) is Denial.NEEDS_COMPANY
    assert await why_not(friends.offer(CY, muted_by=Denial.MUTED)) is Denial.MUTED
    assert len(await friends.stored("contests")) == 1


async def test_a_bystander_can_neither_play_nor_decline_nor_ask_for_a_rematch(friends):
    again = FaceOffAgain(friends.card.buttons["Decline"].face_off)
    for press in "Play these cards", "Decline", again:
        assert await why_not(friends.press(CY, press)) is FaceOffDenial.NOT_YOUR_FACE_OFF
    assert not await friends.stored("solitaires") and "Decline" in friends.card.buttons


async def test_a_pair_has_one_open_and_a_member_one_with_each_friend(friends):
    back = await friends.offer(BOB, ANN)
    assert "Play these cards" in back.buttons and not back.shown[-1].screen.pings
    elsewhere = await friends.offer(channel_id=2)
    assert "already have [a face-off](https://discord.com/channels/1/1/500)" in elsewhere.text
    await friends.offer(ANN, CY)
    assert [row["guest_id"] for row in await friends.stored("contests")] == [BOB, CY]


async def test_a_card_that_never_arrived_still_pings_when_asked_for_again(friends, kit, time):
    await kit.service.run(faceoffs.offer, visit(ANN, time.now), CY)
    time.now += 5
    await friends.offer(ANN, CY)
    assert list(friends.card.screen.pings.users) == [CY]
    await friends.offer(ANN, CY)
    assert not friends.card.screen.pings


async def test_a_board_is_private_and_dealt_once_with_no_hint_and_no_way_out(friends, kit):
    board = await friends.play(ANN, [7])
    again = await friends.press(ANN, "Play these cards")
    assert again.shown[-1].is_private and again.buttons == board.buttons
    game_id = board.buttons["01"].game
    hint = friends.context().press(
        LessonsCog(friends.kit, friends.solitaire.boards), learn_presses.Hint(game_id, 1)
    )
    assert await why_not(hint) is SolitaireDenial.NO_HINTS
    await friends.context().press(friends.solitaire, solitaire_presses.Quit(game_id, 1))
    assert [game["status"] for game in await friends.stored("solitaires")] == ["in contest"]


async def test_nothing_tells_of_the_first_score_until_both_have_played(friends, kit, boards, time):
    first = await friends.play(ANN, WORSE)
    assert "You finished first" in first.text and "Compare" not in first.buttons
    assert "user1 · finished" in friends.card.text and f"**{WORSE_SCORE}" not in friends.card.text
    compare = solitaire_presses.CompareInContest(friends.card.buttons["Decline"].face_off, 1)
    board = await friends.play(BOB, range(1, 16))
    assert not cards_drawn(friends.card.screen)
    loaded = await kit.service.run(solitaire.load, visit(BOB), board.buttons["16"].game)
    assert loaded.rival.score is None
    review = friends.solitaire
    assert (
        await why_not(friends.context(BOB).press(review, compare)) is SolitaireDenial.NOT_FINISHED
    )
    assert "no other score" in (await friends.context(ANN).press(review, compare)).text
    assert await kit.service.run(records.played, 1, ANN) == []
    assert await friends.stored("mistakes")
    assert await kit.service.run(puzzles.due_mistake, ANN, time.now + OPEN_SECONDS - 1) is None


async def test_the_result_names_the_winner_counts_once_and_pings_the_first(friends, kit):
    await friends.play(BOB, WORSE)
    last = await friends.play(ANN)
    await friends.refresh()
    assert f"**You win!** user2 scored {WORSE_SCORE}" in last.text
    assert friends.card.text.splitlines() == [
        "### user1 wins the face-off",
        f"`1.` `{SCORE}` user1 🏆",
        f"`2.` `{WORSE_SCORE}` user2",
        "-# user1 leads 1–0",
    ]
    assert [list(ping.screen.pings.users) for ping in kit.games.pings] == [[BOB]]
    assert await friends.tallies() == [Tally(wins=1), Tally(losses=1)]
    assert len(cards_drawn(friends.card.screen)) == 32 and "First win" in last.text


async def test_a_rematch_is_a_new_card_and_the_head_to_head_counts_ties(friends):
    for user in ANN, BOB:
        await friends.play(user)
    assert "is a tie" in friends.card.text and "Level at 0–0 · 1 tie" in friends.card.text
    rematch = friends.card.buttons["Rematch"]
    assert list((await friends.press(BOB, rematch)).shown[-1].screen.pings.users) == [ANN]
    assert "already have" in (await friends.press(ANN, rematch)).text
    await friends.play(ANN, WORSE)
    await friends.play(BOB)
    assert "user2 leads 1–0 · 1 tie" in friends.card.text
    assert await friends.tallies() == [Tally(0, 1, 1), Tally(1, 0, 1)]


async def test_only_a_player_who_has_seen_no_card_may_decline(friends):
    await friends.play(ANN, [])
    assert "your game counts" in (await friends.press(ANN, "Decline")).text
    play = friends.card.buttons["Play these cards"]
    assert "user2 declined" in (await friends.press(BOB, "Decline")).text
    assert "declined" in (await friends.press(BOB, play)).text
    assert len(await friends.stored("solitaires")) == 1


@pytest.mark.parametrize("slots", [[], [1, 2, 17]])
async def test_an_unfinished_board_is_completed_at_the_deadline(friends, kit, time, slots):
    await friends.play(ANN, WORSE)
    await friends.play(BOB, slots)
    time.now += OPEN_SECONDS - 1
    await friends.refresh()
    play = friends.card.buttons["Play these cards"]
    time.now += 1
    await friends.refresh()
    assert "user2 ran out of time" in friends.card.text and len(kit.games.pings) == 1
    result = await friends.press(BOB, play)
    assert "lowest free slots" in result.text and "still working" not in result.text


async def test_a_move_after_the_deadline_is_not_played(friends, time):
    board = await friends.play(ANN, [])
    time.now += OPEN_SECONDS
    late = await friends.context().press(friends.solitaire, board.buttons["09"])
    assert f"{SCORE} points" in late.text and "Time ran out" in late.text


async def test_if_the_friend_never_starts_there_is_no_result(friends, kit, time):
    await friends.play(ANN, [1])
    time.now += OPEN_SECONDS
    await friends.refresh()
    assert "<@2> didn't play in time" in friends.card.text and not kit.games.pings
    assert [row["phase"] for row in await friends.stored("contests")] == ["lapsed"]
    [game] = await friends.stored("solitaires")
    assert "par" in [row["kind"] for row in await friends.stored("owed")]
    await Assessor(kit.service).add_par(game["contest_id"], time.now)
    assert (await friends.stored("solitaires"))[0]["par"] is not None
    assert await friends.tallies() == [Tally(), Tally()]


async def test_an_overdue_face_off_does_not_block_the_next(friends, time):
    time.now += OPEN_SECONDS
    await friends.offer()
    assert [row["phase"] for row in await friends.stored("contests")] == ["lapsed", "playing"]


@pytest.mark.parametrize("leaver", [ANN, BOB])
async def test_a_forgotten_player_calls_it_off(friends, kit, time, leaver):
    await friends.play(ANN, [1])
    play = friends.card.buttons["Play these cards"]
    await kit.service.run(privacy.forget, leaver, time.now)
    answer = await friends.press(leaver, play)
    assert "data deleted" in answer.text and f"user{leaver}" not in answer.text
    again = FaceOffAgain(play.face_off)
    assert await why_not(friends.press(ANN + BOB - leaver, again)) is Denial.NO_SUCH_GAME


async def test_a_board_that_never_arrived_can_be_declined(friends, kit, time):
    face_off = friends.card.buttons["Decline"].face_off
    await kit.service.run(faceoffs.play, visit(BOB, time.now), face_off)
    assert "user2 declined" in (await friends.press(BOB, "Decline")).text


async def test_a_board_that_never_arrived_loses_nothing(friends, kit, time):
    await friends.play(ANN)
    await kit.service.run(
        faceoffs.play, visit(BOB, time.now), friends.card.buttons["Decline"].face_off
    )
    time.now += OPEN_SECONDS
    await friends.refresh()
    assert "no result" in friends.card.text and await friends.tallies() == [Tally(), Tally()]


@pytest.mark.parametrize("why", ["declined", "didn't play in time"])
async def test_whoever_has_played_is_told_that_it_is_called_off(friends, kit, time, why):
    await friends.play(ANN)
    if why == "declined":
        await friends.press(BOB, "Decline")
    time.now += OPEN_SECONDS
    await friends.refresh()
    [ping] = kit.games.pings
    assert ping.screen.pings.users == [ANN] and why in ping.text
