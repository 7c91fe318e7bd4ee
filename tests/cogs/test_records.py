from types import SimpleNamespace

import pytest

from bot.coach import reviews
from bot.core.denials import Denied
from bot.core.members import Tally
from bot.core.press import UnknownButton, split
from bot.core.store import people, records
from bot.core.visitors import Visitors
from bot.db.tables.live import owed
from bot.engine import Deck
from bot.features.records.model import Period
from bot.features.records.presses import SeasonPage
from bot.features.solitaire import service as solitaire
from bot.features.solitaire.assessor import Assessor
from cogs.records import RecordsCog
from tests.support.games import DECK, SCORE, at, finished, visit
from tests.support.requests import fill, play_daily

TODAY, BACKWARDS = "2026-03-02", range(16, 0, -1)


@pytest.fixture
def cog(kit, boards):
    return RecordsCog(kit, boards)


def daily(tx, user, day=TODAY, slots=range(1, 17)):
    Visitors().store(tx, visit(user, at(day)))
    return play_daily(tx, user, day, slots=slots)


def solo(tx, user, slots):
    return fill(tx, user, solitaire.start(tx, visit(user))[0].game, slots=slots)


async def test_one_menu_leads_to_every_table_and_each_says_how_to_get_on_it(cog, fake_context):
    menu = (await fake_context().run(cog.leaderboard)).buttons
    assert [press.period for press in menu.values()] == [0, 5, 1, 4, 2, 3, 6]
    ways = {"Today": "/daily", "All time": "/daily", "Duels": "/duel", "Game nights": "/game-night"}
    for label, way in ways.items():
        table = await fake_context().press(cog, menu[label])
        assert way in table.text and table.shown[0].screen.parts[-1].chosen == menu[label]


async def test_a_total_has_its_unit_and_the_asker_is_told_their_deals(cog, kit, fake_context):
    for day in "2026-03-01", TODAY:
        await kit.service.run(daily, 1, day)
    table = await fake_context().run(cog.leaderboard, table=Period.ALL_TIME)
    assert f"`1.` `{2 * SCORE}` user1 🥇\n-# user1: You played 2 deals." in table.text


async def test_pages_keep_the_askers_row_and_others_get_a_copy(cog, kit, fake_context):
    for user in range(2, 13):
        await kit.service.run(daily, user)
    await kit.service.run(daily, 1, slots=BACKWARDS)
    table = await fake_context().run(cog.leaderboard)
    assert table.text.count("🥇") == 10 and "⋯\n`12.` `18` user1" in table.text
    assert "▲ Up" not in table.buttons
    [turned] = (await fake_context(private=False).press(cog, table.buttons["▼ Down"])).shown
    assert not turned.is_new and turned.text.count("🥇") == 1 and "▼ Down" not in turned.buttons
    [copy] = (await fake_context(2, private=False).press(cog, table.buttons["▼ Down"])).shown
    assert copy.is_new and copy.is_private and f"`{SCORE}` **You** 🥇\n⋯\n" in copy.text


async def test_an_earlier_month_crowns_its_champion_who_has_the_title(cog, kit, fake_context):
    await kit.service.run(daily, 1, "2026-02-10")
    await kit.service.run(daily, 2, "2026-02-10", BACKWARDS)
    march = await fake_context(3).run(cog.leaderboard, table=Period.MONTH)
    assert "Final" not in (await fake_context(3).press(cog, march.buttons["‹ February"])).text
    await kit.service.run(lambda tx: tx.execute(owed.delete()))  # Its last roll call is done.
    february = await fake_context(3).press(cog, march.buttons["‹ February"])
    assert "`1.` `78` user1 👑\n`2.` `10` user2 🥈" in february.text
    assert "March ›" in february.buttons and "to join" not in february.text
    assert "**1 title**\n-# February 2026" in (await fake_context(1).run(cog.show_stats)).text
    assert "title" not in (await fake_context(2).run(cog.show_stats)).text


async def test_nights_count_wins_and_leave_out_the_unranked(cog, kit, fake_context):
    for user in 2, 1, 2, 3:
        await kit.service.run(records.add, 1, user, night_wins=1)
    await kit.service.run(people.unrank, 1, 3)
    table = await fake_context().run(cog.leaderboard, table=Period.NIGHTS)
    assert table.text.endswith("`1.` `2` <@2> 🥇\n`2.` `1` user1 🥈\n-# Nights won")
    assert "**2 game nights won**" in (await fake_context(2).run(cog.show_stats)).text


async def test_members_called_alike_can_be_told_apart(cog, kit, fake_context):
    for user in 112, 134:
        await kit.service.run(people.note, 1, user, "Al", "en")
        await kit.service.run(records.add, 1, user, night_wins=1)
    text = (await fake_context().run(cog.leaderboard, table=Period.NIGHTS)).text
    assert "Al#12 🥇" in text and "Al#34 🥇" in text


async def test_no_medal_is_given_without_a_win(cog, kit, fake_context):
    await kit.service.run(records.add_result, 1, 1, "", Tally(draws=1))
    table = await fake_context().run(cog.leaderboard, table=Period.DUELS)
    assert "`1.` `0–0–1` user1\n-# Wins–losses–draws" in table.text


@pytest.mark.parametrize(
    ("old_id", "title"),
    [
        ("rank.table:1:5", "Yesterday's deal"),
        ("rank.page:1:3:7", "Duels"),
        ("rank.month:1:2025:12:0", "December 2025"),
        ("rank.month:1:9999:12:0", "March 2026"),
    ],
)
async def test_the_buttons_of_earlier_releases_still_work(cog, fake_context, old_id, title):
    name, numbers = split(old_id)
    [kind] = (kind for kind, _ in cog.handlers() if kind.name == name)
    assert (await fake_context().press(cog, kind.of(numbers))).text.startswith(f"### {title}")


async def test_a_month_that_does_not_exist_is_an_unknown_button(cog, fake_context):
    with pytest.raises(UnknownButton):
        await fake_context().press(cog, SeasonPage(1, 2026, 13, 0))


async def test_a_newcomers_stats_have_no_figure_at_all(cog, fake_context):
    text = (await fake_context().run(cog.show_stats)).text
    assert text.splitlines() == [
        "### Stats for user1",
        "Finish a `/solitaire` game without hints to start the record.",
    ]


async def test_stats_show_only_what_another_member_has_done(cog, kit, fake_context):
    await kit.service.run(daily, 2)
    await kit.service.run(records.add_result, 1, 2, "faceoff_", Tally(wins=2, losses=1))
    bob = SimpleNamespace(id=2, display_name="Bob", bot=False)
    text = (await fake_context().run(cog.show_stats, member=bob)).text
    assert text.splitlines() == [
        "### Stats for Bob",
        "**Best games**",
        f"`{SCORE}` 2 March",
        "**Daily streak:** 1 (best 1)",
        "**Face-offs:** **2** W · 1 L",
        "**Solitaire:** 1 game",
        "-# The usual score comes with the third game.",
        "Mean against par **+0.0**",
    ]


async def test_a_bot_has_no_stats(cog, fake_context):
    with pytest.raises(Denied, match="BOTS_HAVE_NO_RECORDS"):
        await fake_context().run(cog.show_stats, member=SimpleNamespace(bot=True))


async def test_stats_claim_a_change_once_enough_games_show_it(cog, kit, fake_context):
    async def play(slots, games):
        for _ in range(games):
            await Assessor(kit.service).assess(await kit.service.run(solo, 1, slots), 0)
        return (await fake_context().run(cog.show_stats)).text

    best = reviews.play(Deck.parse(DECK)).moves
    assert "Commonest mistake: " in await play(range(1, 17), 5)
    assert "from" not in await play(best, 4)
    before = reviews.review(finished()).given_away
    assert f"0.0 a game\n-# In the last 5 games\n📉 Down from {before:.1f}" in await play(best, 1)
