"""What a member is shown is true, and shows no more than they chose to."""

from types import SimpleNamespace

import pytest

from bot.core.store import people, records
from bot.db.database import Unavailable
from bot.features.admin import presses as admin_presses
from bot.features.challenge.presses import ChallengeFriends
from bot.features.contests.model import PARTY
from bot.features.daily.model import DAILY_POST
from bot.features.duel import presses as duel_presses
from bot.features.duel import service as duels
from bot.features.faceoff.model import FaceOffDenial
from bot.features.learn import presses as learn_presses
from bot.features.night.model import Night, Weekday
from bot.features.night.service import open_night
from bot.features.party import presses as contests_presses
from bot.features.party.model import PartyDenial
from bot.features.solitaire import presses
from bot.features.solitaire import service as solitaire
from cogs.admin.privacy import PrivacyCog
from cogs.admin.settings import SettingsCog
from cogs.challenge import ChallengeCog
from cogs.daily.post import RecapCog
from cogs.duel import DuelCog
from cogs.learn.lessons import LessonsCog
from cogs.party import PartyCog
from cogs.records import RecordsCog
from cogs.solitaire import SolitaireCog
from tests.cogs.fakes import MESSAGE, Together, why_not
from tests.support.dailies import store_dailies
from tests.support.drawn import cards_drawn
from tests.support.games import at, everything, visit
from tests.support.requests import configure, fill, play_daily


def member(user_id):
    return SimpleNamespace(id=user_id, bot=False, display_name=f"user{user_id}")


@pytest.fixture
def solo(kit, boards):
    return SolitaireCog(kit, boards)


@pytest.fixture
def party(kit):
    return PartyCog(kit)


async def test_a_hint_that_cannot_be_saved_is_not_shown(kit, solo, fake_context, monkeypatch):
    def locked(*_):
        raise Unavailable("locked")

    game = (await fake_context().run(solo.start)).visit.request_id
    monkeypatch.setattr("bot.features.solitaire.store.save", locked)
    context = fake_context()
    with pytest.raises(Unavailable):
        await context.press(
            Together(solo, LessonsCog(kit, solo.boards)), learn_presses.Hint(game, 0)
        )
    assert not context.shown


async def test_a_copy_that_was_never_pressed_is_covered_too(kit, solo, boards, fake_context):
    game = (await fake_context().run(solo.start)).visit.request_id
    await kit.service.run(fill, 1, SimpleNamespace(id=game))
    pressed = fake_context(private=False, public_message_id=70)
    await pressed.press(ChallengeCog(kit, boards), ChallengeFriends(game))
    assert [c.args[0].message_id for c in kit.api.edit_in_channel.call_args_list] == [MESSAGE, 70]
    assert not any(cards_drawn(seen.screen) for seen in pressed.shown)


async def test_a_private_game_stays_private_until_its_player_says_otherwise(solo, fake_context):
    for private, is_private in (True, True), (None, True), (False, False), (None, False):
        context = await fake_context().run(solo.start, private=private)
        assert context.shown[0].is_private is is_private


async def test_play_again_in_public_does_not_show_a_private_game(kit, solo, fake_context):
    game = (await fake_context().run(solo.start)).visit.request_id
    await kit.service.run(fill, 1, SimpleNamespace(id=game))
    await fake_context().run(solo.start, private=True)
    context = fake_context(private=False, public_message_id=MESSAGE)
    assert (await context.press(solo, presses.PlayAgain(game))).shown[0].is_private


async def test_a_face_off_cannot_be_private(solo, fake_context):
    request = fake_context().run(solo.start, against=member(2), private=True)
    assert await why_not(request) is FaceOffDenial.FACE_OFF_IS_PUBLIC


async def test_an_unranked_winner_holds_no_title(kit, boards, party, server, fake_context, time):
    def won_last_week(tx):
        records.add(tx, 1, 2, night_wins=1)
        night = Night(1, 1, Weekday.MONDAY, 0, 1, 5)
        open_night(tx, 9, night, time.now + 600, time.now)
        tx.exec_driver_sql("UPDATE contests SET defender_id = 2")

    async def shown():
        await kit.games.advance(PARTY, 9)
        return (
            kit.games.public.text
            + (await fake_context(2).run(RecordsCog(kit, boards).show_stats)).text
        )

    await kit.service.run(won_last_week)
    assert "defends the title" in await shown() and "1 game night won" in await shown()
    await kit.games.take_owed()
    await server.admin().run(SettingsCog(kit).unrank, member=member(2))
    assert await kit.games.take_owed() == [(PARTY, 9)]
    assert "title" not in await shown() and "night won" not in await shown()


async def test_an_unranked_member_plays_a_game_night_but_cannot_win_it(
    kit, party, fake_context, time
):
    night = Night(1, 1, Weekday.MONDAY, 0, 1, 5)
    await kit.service.run(people.unrank, 1, 2)
    await kit.service.run(open_night, 9, night, time.now + 1, time.now)
    for user in 1, 2:
        await fake_context(user, private=False).press(party, contests_presses.Join(9))
    time.now += 1
    games = (await kit.games.advance(PARTY, 9)).current
    await kit.service.run(fill, 1, games[1], slots=range(16, 0, -1))
    await kit.service.run(fill, 2, games[2])
    await kit.games.advance(PARTY, 9)
    assert "user1 wins game night" in kit.games.public.text and "user2" not in kit.games.public.text


@pytest.mark.parametrize("settings", [{}, {"daily_card": False}, {"private": True}])
@pytest.mark.parametrize("way", ["unrank", "forget"])
async def test_a_name_leaves_yesterdays_card(kit, boards, server, fake_context, settings, way):
    RecapCog(kit)
    await kit.service.run(people.note, 1, 2, "Cheat", "en")
    await kit.service.run(play_daily, 2, "2026-03-01 12:00")
    await kit.service.run(lambda tx: tx.exec_driver_sql("UPDATE daily_cards SET message_id = 5"))
    await kit.service.run(configure, **settings)
    await kit.games.take_owed()
    if way == "unrank":
        await server.admin().run(SettingsCog(kit).unrank, member=member(2))
    else:
        await fake_context(2).press(PrivacyCog(kit), admin_presses.Forget(2))
    [card] = await kit.games.take_owed()
    assert await kit.games.advance(*card) and "Cheat" not in kit.games.public.text


async def test_the_panel_does_not_call_scores_hidden_that_the_post_shows(kit, server, time):
    RecapCog(kit)
    time.now = at("2026-03-01 12:00")
    panel = await server.admin().run(SettingsCog(kit).configure, private=True)
    await kit.service.run(people.note, 1, 2, "Shy", "en")
    await kit.service.run(play_daily, 2, "2026-03-01 12:00")
    [card] = [owed for owed in await kit.games.take_owed() if owed[0] == DAILY_POST]
    await kit.games.advance(*card)
    assert "Shy" in kit.games.public.text
    assert "Daily post" in panel.text and "hidden" not in panel.text


async def test_namesakes_keep_one_name_each_when_one_has_finished(kit, party, fake_context):
    called = await fake_context(1, name="Sam").run(party.call)
    await fake_context(2, name="Sam").run(party.call)
    party_id = called.visit.request_id
    await fake_context(1, name="Sam", private=False).press(
        party, contests_presses.DealNext(party_id, 0)
    )
    await kit.service.run(fill, 1, (await kit.games.advance(PARTY, party_id)).current[1])
    await kit.games.advance(PARTY, party_id)
    text = kit.games.public.text
    assert text.count("Sam") == 2 and "Sam#01" in text and "Sam#02" in text


async def test_namesakes_on_different_pages_are_told_apart(kit, boards, fake_context):
    await kit.service.run(store_dailies, "2026-03-02", dict.fromkeys(range(2, 12), 40))
    await kit.service.run(store_dailies, "2026-03-02", {1: 50, 12: 30}, name="Sam")
    assert "Sam#01" in (await fake_context(5).run(RecordsCog(kit, boards).leaderboard)).text


async def test_calling_an_open_party_joins_it_and_says_that_its_length_stays(party, fake_context):
    await fake_context(1).run(party.call)
    context = await fake_context(2).run(party.call, deals=1)
    assert "2 players" in context.shown[0].text and "3 deals" in context.shown[0].text
    assert "keeps its length" in context.text and context.shown[-1].is_private


async def test_a_guest_is_not_told_to_wait_two_minutes_for_a_deal(kit, party, fake_context):
    party_id = (await fake_context(1).run(party.call)).visit.request_id
    await fake_context(2).run(party.call)
    await fake_context(1, private=False).press(party, contests_presses.DealNext(party_id, 0))
    for user, game in (await kit.games.advance(PARTY, party_id)).current.items():
        await kit.service.run(fill, user, game)
    request = fake_context(2, private=False).press(party, contests_presses.DealNext(party_id, 1))
    assert await why_not(request) is PartyDenial.DEAL_IS_COMING


async def test_a_taker_who_beats_the_host_is_not_called_the_winner(kit, solo, boards, fake_context):
    game = (await fake_context().run(solo.start)).visit.request_id
    await kit.service.run(fill, 1, SimpleNamespace(id=game), slots=range(16, 0, -1))
    cog = ChallengeCog(kit, boards)
    await fake_context().press(cog, ChallengeFriends(game))
    take = kit.games.public.buttons["Play these cards"]
    taken = (await fake_context(2, private=False).press(cog, take)).buttons["01"].game
    await kit.service.run(fill, 2, SimpleNamespace(id=taken))
    text = (await fake_context(2).press(solo, presses.ShowBoard(taken))).text
    assert "You beat user1" in text and "win" not in text


async def test_a_forfeit_has_no_score_in_the_history(kit, boards, fake_context, draws):
    draws += [10, 10, 10, 10, 10, 5, 5]
    cog = DuelCog(kit)
    duel = (await fake_context(1).run(cog.start, opponent=member(2), first_to=2)).visit.request_id
    await fake_context(2, private=False).press(cog, duel_presses.Accept(duel))
    for version, user in enumerate([1, 2, 1, 2, 1]):
        await fake_context(user).press(cog, duel_presses.Hit(duel, version))
    await kit.service.run(duels.resign, visit(2), duel)
    text = (await fake_context(2).run(RecordsCog(kit, boards).open_history)).text
    assert "**Lost** · forfeit" in text


@pytest.mark.parametrize(("given_away", "games"), [([3, 4] * 12, 20), ([9] * 14 + [1] * 10, 10)])
async def test_points_given_away_say_how_many_games_they_cover(
    kit, boards, fake_context, given_away, games
):
    def played(tx, points):
        game = fill(tx, 1, solitaire.start(tx, visit(1))[0].game)
        tx.exec_driver_sql(f"UPDATE solitaires SET given_away = {points} WHERE id = {game.id}")

    for points in given_away:
        await kit.service.run(played, points)
    assert len((await kit.service.run(everything))["solitaires"]) == 24
    assert (
        f"last {games} games" in (await fake_context().run(RecordsCog(kit, boards).show_stats)).text
    )


@pytest.mark.parametrize(("rank", "has_gap"), [(11, False), (12, True)])
async def test_a_table_shows_a_gap_only_where_rows_are_left_out(
    kit, boards, fake_context, rank, has_gap
):
    await kit.service.run(store_dailies, "2026-03-02", {n: 50 - n for n in range(1, 14)})
    table = await fake_context(rank).run(RecordsCog(kit, boards).leaderboard)
    assert ("⋯" in table.text) == has_gap


async def test_a_private_table_calls_its_reader_you_throughout(kit, boards, fake_context):
    await kit.service.run(store_dailies, "2026-03-02", {1: 40})
    table = await fake_context().run(RecordsCog(kit, boards).leaderboard, table=1, private=True)
    assert "**You**" in table.text and "You played 1 deal." in table.text
    assert "user1" not in table.text


async def test_only_their_own_empty_stats_tell_a_member_to_finish_a_game(kit, boards, fake_context):
    for asked_about, is_told in (1, True), (2, False):
        stats = await fake_context().run(
            RecordsCog(kit, boards).show_stats, member=member(asked_about)
        )
        assert ("Finish a" in stats.text) == is_told
