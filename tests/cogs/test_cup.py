"""The cup, from its sign-up to its champion."""

import pytest
from discord import Permissions

from bot.chat.components import pictures_of
from bot.chat.failures import Failure
from bot.core.games import Post
from bot.core.owed import HOUR, Debt, NotDone
from bot.core.store import people, posts
from bot.features.admin import privacy
from bot.features.admin import service as settings
from bot.features.admin.model import AdminDenial
from bot.features.cup import presses
from bot.features.cup.model import CUP, CUP_CLOCK, MOST, WEEK, CupDenial, first_round
from bot.features.records import stats
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.assessor import Assessor
from cogs.admin.settings import SettingsCog
from cogs.cup import CupCog
from cogs.records import RecordsCog
from tests.cogs.fakes import why_not
from tests.cogs.server import HERE
from tests.support.dailies import store_dailies
from tests.support.drawn import cards_drawn
from tests.support.games import everything, visit
from tests.support.requests import fill

GOOD, POOR = range(1, 17), range(16, 0, -1)


class Players:
    def __init__(self, kit, boards, fake_context, time, server):
        self._server, self._failing_since = server, None
        self.cog, self.games = CupCog(kit, boards), kit.games
        self._history = RecordsCog(kit, boards)
        self._run, self._context, self._time = kit.service.run, fake_context, time

    async def open(self, *users, **options):
        context = await self._server.admin().run(self.cog.cup, **options)
        self.id = context.buttons["Join"].cup
        for user in users:
            await self.press(user, presses.JoinCup)

    async def begin(self, *users):
        await self.open(*users, round=2)
        await self.press(99, presses.StartCup, is_manager=True)
        return await self.look()

    def press(self, user, kind, **facts):
        return self._context(user, private=False, **facts).press(self.cog, kind(self.id))

    async def play(self, user, slots=GOOD):
        game_id = (await self.press(user, presses.PlayRound)).buttons["01"].game
        board = await self._run(solitaire.own_board, visit(user), game_id)
        await self._run(fill, user, board.game, self._time.now, slots)
        return await self.look()

    async def look(self, *, is_told=True):
        found = await self.games.advance(CUP, self.id)
        if is_told:
            await self._run(posts.save, Post(self.id, found.cup.round_topic, 1, 1, message_id=5))
        if found.awaits_crowning:
            await self.check_the_clock()
            return await self.games.advance(CUP, self.id)
        return found

    async def check_the_clock(self):
        """Whether the check passed."""
        debt = Debt(CUP_CLOCK, self.id, 1, 0, failing_since=self._failing_since)
        try:
            await self.cog.keep_time(debt)
            self._failing_since = None
        except NotDone:
            self._failing_since = self._failing_since or self._time.now
        return self._failing_since is None

    async def result_of(self, user):
        """Their latest result, and their history."""
        history = await self._context(user).run(self._history.open_history)
        reopened = await self._context(user).press(self._history, history.buttons["01"])
        return reopened.text + history.text

    async def wait(self, seconds, **how):
        """With the bot running, and so looking whenever the cup asks."""
        until, found = self._time.now + seconds, await self.look(**how)
        while self._time.now < until:
            is_running = not found.cup.phase.has_ended and found.cup.due_at > self._time.now
            self._time.now = min(until, found.cup.due_at) if is_running else until
            await self.check_the_clock()
            found = await self.look(**how)
        return found


@pytest.fixture
async def cup(kit, boards, fake_context, time, server):
    time.now -= HOUR
    await kit.uptime.check()
    time.now += HOUR
    return Players(kit, boards, fake_context, time, server)


@pytest.mark.parametrize("count", range(3, MOST + 1))
def test_byes_go_to_the_top_seeds_and_the_best_two_are_in_different_halves(count):
    pairs = first_round(range(1, count + 1))
    assert sorted(user for pair in pairs for user in pair.players) == list(range(1, count + 1))
    byes = sorted(pair.first_id for pair in pairs if len(pair.players) == 1)
    assert byes == list(range(1, 2 * len(pairs) - count + 1))
    assert (pairs[0].first_id, pairs[len(pairs) // 2].first_id) == (1, 2)


async def test_three_play_through_to_a_champion(cup, kit, boards, fake_context):
    await cup.begin(1, 2, 3)
    assert await why_not(cup.press(1, presses.PlayRound)) is CupDenial.THROUGH
    await cup.play(2, POOR)
    await cup.play(3)
    assert await why_not(cup.press(2, presses.PlayRound)) is CupDenial.NOT_IN
    await cup.play(1, POOR)
    await cup.play(3)
    assert [ping.screen.pings.users for ping in cup.games.pings] == [
        [1, 2, 3],
        [2],
        [1, 3],
        [1],
        [3],
    ]
    assert (
        "<@2> is out" in cup.games.pings[1].text and "user3 goes through" in cup.games.pings[1].text
    )
    assert "<@2> ⚔️ <@3>" in cup.games.pings[0].text and "Play by <t:" in cup.games.pings[0].text
    assert len(cards_drawn(cup.games.pings[-1].screen)) == 32
    assert "**user3 wins.**" in cup.games.public.text and not cup.games.public.buttons
    assert "1 cup won" in (await fake_context(3).run(RecordsCog(kit, boards).show_stats)).text
    assert (await kit.service.run(stats.counts, 1, 3))["faceoff_wins"] == 2


async def test_each_pair_has_its_own_cards_and_no_score_shows_until_both_have_played(
    cup, kit, monkeypatch
):
    decks = iter([solitaire.fresh_deck(), " ".join(reversed(solitaire.fresh_deck().split()))])
    monkeypatch.setattr(solitaire, "fresh_deck", lambda: next(decks))
    await cup.begin(1, 2, 3, 4)
    first, other, rival = [(await cup.press(n, presses.PlayRound)).text for n in (1, 2, 4)]
    assert first.splitlines()[0] == rival.splitlines()[0] != other.splitlines()[0]
    before = pictures_of(cup.games.public.screen)[0].draw()
    await cup.play(1)
    assert pictures_of(cup.games.public.screen)[0].draw() == before
    assert await kit.service.run(stats.played, 1, 1) == []
    await cup.play(4, POOR)
    [bracket] = pictures_of(cup.games.public.screen)
    assert "**user1 46** – user4 18" in bracket.instead()
    assert not cards_drawn(cup.games.public.screen)


async def test_seeds_follow_the_months_points_and_then_the_order_of_joining(cup, kit):
    await kit.service.run(store_dailies, "2026-03-01", {3: 50, 4: 20})
    found = await cup.begin(2, 1, 4, 3)
    assert [found.entrants[user].seed for user in (3, 4, 2, 1)] == [1, 2, 3, 4]


async def test_a_tie_goes_to_whoever_finished_first(cup):
    await cup.begin(1, 2, 3)
    await cup.play(3)
    assert (await cup.play(2)).still_in == [1, 3]
    assert "You're out" in await cup.result_of(2) and "You go through" in await cup.result_of(3)


async def test_of_two_level_boards_that_time_out_more_cards_win_and_both_get_par(cup, kit, time):
    await cup.begin(1, 2, 3)
    await cup.play(2, [])
    await cup.play(3, range(1, 6))
    found = await cup.wait(2 * HOUR)
    pair = found.pairs_in(1)[1]
    assert pair.first_score == pair.second_score and found.still_in == [1, 3]
    await Assessor(kit.service).add_par(pair.contest_id, time.now)
    assert all(game["par"] for game in (await kit.service.run(everything))["solitaires"])


async def test_a_winner_whose_opponent_never_came_is_told_so(cup):
    await cup.begin(1, 2, 3)
    await cup.play(3)
    await cup.wait(2 * HOUR)
    said = await cup.result_of(3)
    assert "**You go through!** Your opponent never came." in said and "**Won** · walkover" in said
    assert "user2 (didn't play)" in cup.games.pings[1].text


async def test_the_bracket_tells_a_bye_a_no_show_and_an_open_place_apart(cup):
    await cup.begin(1, 2, 3)
    [picture] = pictures_of(cup.games.public.screen)
    vacancies = [line.vacancy for c in picture.draw.args for pair in c.pairs for line in pair]
    assert list(filter(None, vacancies)) == ["Bye", "To come"]
    assert picture.alt == "Semi-finals: user1 (bye); user2 – user3"
    await cup.play(3)
    await cup.wait(2 * HOUR)
    [picture] = pictures_of(cup.games.public.screen)
    assert [line.is_struck_out for line in picture.draw.args[0].pairs[1]] == [True, False]


@pytest.mark.parametrize("way", ["unranked", "leaves the server", "presses Leave"])
async def test_a_player_who_drops_out_gives_a_walkover(cup, kit, server, time, fake_context, way):
    await cup.begin(1, 2, 3)
    await cup.play(2)
    if way == "unranked":
        for undo in False, True:
            await kit.service.run(settings.unrank, visit(9, time.now, is_manager=True), 2, undo)
    elif way == "leaves the server":
        server.has_left.add(2)
        await cup.wait(2 * HOUR)
    else:
        question = await cup.press(2, presses.LeaveCup)
        assert 2 in (await cup.look()).still_in
        await fake_context(2).press(cup.cog, question.buttons["Leave the cup"])
    assert (await cup.look()).still_in == [1, 3]


async def test_an_unranked_player_loses_their_seat_in_sign_up(cup, kit, time):
    await cup.open(1, 2, 3)
    await kit.service.run(settings.unrank, visit(9, time.now, is_manager=True), 2, False)
    assert list((await cup.look()).entrants) == [1, 3]


async def test_a_finalist_who_has_left_the_server_is_not_crowned(cup, server):
    await cup.begin(1, 2, 3)
    for user, slots in (3, GOOD), (2, POOR), (1, GOOD):
        await cup.play(user, slots)
    server.has_left.add(1)
    assert not (await cup.play(3, POOR)).champion


async def test_an_outage_between_two_checks_is_given_back(cup, kit, time):
    await cup.begin(1, 2, 3)
    await cup.wait(HOUR)
    time.now += 120
    await kit.uptime.check()
    kit.uptime.note_trouble()
    time.now += 58 * 60
    await cup.check_the_clock()
    assert (await cup.look()).cup.deadline == time.now + 58 * 60


async def test_no_round_ends_within_ten_minutes_of_a_start(cup, kit, time):
    await cup.begin(1, 2, 3)
    await cup.wait(2 * HOUR - 60)
    time.now += 30
    kit.uptime.start_afresh()
    started_at = time.now
    assert (await cup.wait(60)).cup.deadline == started_at + 600


async def test_it_is_refused_where_the_bot_may_not_post(cup, server):
    deaf = server.admin(bot_may=Permissions(send_messages=True))
    assert await why_not(deaf.run(cup.cog.cup)) is CupDenial.CANNOT_POST


async def test_after_a_week_out_of_reach_it_is_called_off_and_the_settings_say_so(
    cup, kit, server, time
):
    await cup.begin(1, 2, 3)
    server.overwrite(HERE, 1, deny=["send_messages"])
    for seconds, has_ended in (HOUR, False), (WEEK - 1, False), (1, True):
        time.now += seconds
        await cup.check_the_clock()
        assert (await cup.look()).cup.phase.has_ended == has_ended
    assert "was called off" in (await server.admin().run(SettingsCog(kit).configure)).text


async def test_at_the_deadline_a_seen_board_counts_and_the_absent_are_out(cup):
    await cup.begin(1, 2, 3, 4)
    await cup.press(4, presses.PlayRound)
    assert (await cup.wait(2 * HOUR - 1)).cup.round == 1
    assert (await cup.wait(1)).still_in == [4]


@pytest.mark.parametrize("players", [(1, 2, 3), (1, 2, 3, 4)])
async def test_if_nobody_plays_there_is_no_champion(cup, kit, players):
    await cup.begin(*players)
    await cup.wait(2 * HOUR)
    assert "no champion" in cup.games.public.text
    assert not (await kit.service.run(stats.counts, 1, 1))["cup_wins"]


@pytest.mark.parametrize("trouble", ["the bot is down", "Discord is down", "the channel is gone"])
async def test_time_in_which_nobody_could_play_is_given_back(cup, kit, server, time, trouble):
    await cup.begin(1, 2, 3)
    await cup.wait(HOUR)
    channels = dict(server.channels)
    if trouble == "Discord is down":
        kit.api.probe.side_effect = Failure(503)
    elif trouble == "the channel is gone":
        server.channels.clear()
    for _ in range(30):
        time.now += 600
        if trouble != "the bot is down":
            assert not await cup.check_the_clock()
    assert (await cup.look()).cup.round == 1
    kit.api.probe.side_effect, server.channels = None, channels
    await cup.check_the_clock()
    assert f"Ends <t:{time.now + HOUR}:R>" in (await cup.press(2, presses.PlayRound)).text
    assert (await cup.wait(HOUR - 1)).cup.round == 1


async def test_a_round_does_not_run_until_its_players_have_been_told(cup):
    await cup.open(1, 2, 3, round=1)
    await cup.press(99, presses.StartCup, is_manager=True)
    assert (await cup.wait(3 * HOUR, is_told=False)).cup.round == 1


async def test_being_forgotten_is_a_walkover(cup, kit, time):
    await cup.begin(1, 2, 3)
    await cup.play(2)
    await kit.service.run(privacy.forget, 2, time.now)
    assert (await cup.look()).still_in == [1, 3]
    assert "user2" not in pictures_of(cup.games.public.screen)[0].instead()


@pytest.mark.parametrize(("users", "words"), [((1, 2), "called off"), ((1, 2, 3), "Semi-finals")])
async def test_the_end_of_sign_up_begins_it_if_three_have_joined(cup, users, words):
    await cup.open(*users, 7, signup=1)
    await cup.press(7, presses.LeaveCup)
    await cup.wait(HOUR)
    assert words in cup.games.public.text
    assert await why_not(cup.press(8, presses.JoinCup)) is CupDenial.SIGN_UP_ENDED


async def test_who_may_not_join_start_or_cancel(cup, kit, fake_context):
    no_bot = fake_context(is_manager=True, has_bot=False).run(cup.cog.cup)
    assert await why_not(no_bot) is CupDenial.NEEDS_THE_BOT
    assert await why_not(fake_context().run(cup.cog.cup)) is AdminDenial.NOT_A_MANAGER
    await cup.open(1, 2)
    assert await why_not(cup.press(9, presses.StartCup, is_manager=True)) is CupDenial.TOO_FEW
    for kind in presses.StartCup, presses.AskToCancel, presses.CancelCup:
        assert await why_not(cup.press(1, kind)) is AdminDenial.NOT_A_MANAGER
    await kit.service.run(people.unrank, 1, 50)
    assert await why_not(cup.press(50, presses.JoinCup)) is CupDenial.UNRANKED
    for user in range(1, MOST + 1):
        await cup.press(user, presses.JoinCup)
    assert await why_not(cup.press(51, presses.JoinCup)) is CupDenial.FULL


async def test_a_server_has_one_cup_until_it_is_cancelled(cup, server):
    await cup.open(1, 2, 3, name="@everyone *x*")
    again = await server.admin().run(cup.cog.cup, name="Another")
    assert r"\@everyone \*x\*" in again.shown[0].text and "already has a cup" in again.text
    await cup.press(9, presses.CancelCup, is_manager=True)
    await cup.look()
    assert "cancelled" in cup.games.public.text
    assert "Another" in (await server.admin().run(cup.cog.cup, name="Another")).text
