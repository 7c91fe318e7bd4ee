from types import SimpleNamespace

import pytest
from discord import Permissions

from bot.chat.context import Picked
from bot.chat.failures import Failure
from bot.core.denials import Denial, Denied
from bot.features.admin import presses
from bot.features.admin.model import AdminDenial
from bot.features.daily import places as daily_places
from bot.features.daily.presses import CreateChampionRole, RecapHere
from bot.features.duel.store import default_terms
from cogs.admin.settings import SettingsCog
from cogs.daily.post import RecapCog
from cogs.night import NightsCog
from tests.cogs.fakes import Together, why_not
from tests.cogs.server import ADMIN_ROLE, BOT_ROLE, ELSEWHERE, HERE, OWNER, SERVER
from tests.support.games import at
from tests.support.payloads import BOT_ID


@pytest.fixture
def cog(kit):
    return Together(SettingsCog(kit), RecapCog(kit))


@pytest.fixture
def configure(cog, server):
    async def configure(context=None, **options):
        return await (context or server.admin()).run(cog.configure, **options)

    return configure


async def test_taps_alone_set_a_zone_a_daily_channel_and_a_game_night(kit, cog, server):
    panel = await server.admin().press(cog, presses.SetUp())
    [form] = (await server.admin().press(cog, panel.buttons["Change time zone"])).forms
    matches = await server.admin().press(cog, form.press, city="australia")
    assert "✅ Saved" not in matches.text
    chosen = await server.admin().press(cog, matches.buttons["Australia/Sydney (23:00)"])
    assert "Sydney (23:00)" in chosen.text
    panel = await server.admin().press(cog, form.press, city="berlin")
    assert "Berlin (13:00)" in panel.text and "✅ Saved" in panel.text
    pick = panel.buttons["Choose a channel"]
    panel = await server.admin().press(cog, pick, picked=Picked(ELSEWHERE))
    assert panel.chosen == ["Each day at 09:00", ELSEWHERE] and not panel.shown[-1].is_new
    assert "Today's post is on its way." in panel.text
    await RecapCog(kit).schedule(SERVER)
    panel = await server.admin().press(cog, panel.buttons["Each day at 18:00"])
    assert f"Next post: <t:{at('2026-03-03 17:00')}:f>" in panel.text
    nights = NightsCog(kit)
    [form] = (await server.admin().press(nights, panel.buttons["Set a game night"])).forms
    answers = {field.name: field.value for field in form.fields}
    assert (
        "Friday, 20:00 (Berlin)" in (await server.admin().press(nights, form.press, **answers)).text
    )


async def test_every_press_of_the_panel_checks_manage_server_again(
    kit, cog, configure, server, fake_context
):
    nights = NightsCog(kit)
    night = await server.admin().run(nights.configure, day=4, time="8pm")
    pages = night, await configure(recap_channel=HERE), await configure(first_to=2)
    for press in (press for page in pages for press in page.buttons.values()):
        handler = cog if type(press) in dict(cog.handlers()) else nights
        assert await why_not(fake_context().press(handler, press)) is AdminDenial.NOT_A_MANAGER


async def test_an_unknown_city_is_said_beside_the_zone(cog, server):
    panel = await server.admin().press(cog, presses.FindZone(), city="Qqqq")
    assert "❌ I can't tell which time zone" in panel.text.partition("Daily channel")[0]


async def test_the_default_length_of_a_duel_is_stored(kit, configure):
    assert "Duels: first to 1 hand" in (await configure(private=False)).chosen
    assert "Duels: first to 3 hands" in (await configure(first_to=3)).chosen
    await configure(private=True)
    assert (await kit.service.run(default_terms, SERVER)).first_to == 3


async def test_a_move_west_gives_the_real_times(kit, configure, time):
    await configure(recap_channel=HERE)
    await RecapCog(kit).schedule(SERVER)
    text = (await configure(timezone="Denver")).text
    assert f"Next day begins: <t:{at('2026-03-03 00:00')}:f>" in text
    assert f"Then: <t:{at('2026-03-04 07:00')}:f>" in text
    assert f"Next post: <t:{at('2026-03-03 16:00')}:f>" in text
    time.now = at("2026-03-03 12:00")
    text = (await configure()).text
    assert f"Next day begins: <t:{at('2026-03-04 07:00')}:f>" in text and "Then" not in text


async def test_a_deleted_recap_channel_is_found_when_asked(configure, server):
    assert ELSEWHERE in (await configure(recap_channel=ELSEWHERE)).chosen
    del server.channels[ELSEWHERE]
    context = await configure()
    assert "⚠️ Its channel was deleted" in context.text and not context.chosen


async def test_a_lost_permission_is_found_when_asked_by_discords_order_of_overwrites(
    configure, server
):
    await configure(recap_channel=ELSEWHERE)
    for target, change, can_post in [
        (SERVER, "deny", False),
        (BOT_ROLE, "allow", True),
        (ADMIN_ROLE, "deny", True),
        (BOT_ID, "deny", False),
    ]:
        server.overwrite(ELSEWHERE, target, **{change: ["send_messages"]})
        assert ("can't post" not in (await configure()).text) == can_post


async def test_a_thread_follows_its_channel_and_must_not_be_locked(configure, server):
    server.channels[7] = {"id": 7, "type": 11, "parent_id": ELSEWHERE}
    server.overwrite(ELSEWHERE, SERVER, deny=["send_messages"])
    assert "⚠️" not in (await configure(recap_channel=7)).text
    server.channels[7]["thread_metadata"] = {"locked": True}
    assert "can't post" in (await configure()).text


async def test_a_removed_bot_is_named_with_a_link(configure, server):
    await configure(recap_channel=HERE)
    text = (await configure(server.admin(has_bot=False))).text
    assert "[Add me as a member](https://discord.com/oauth2/authorize" in text


async def test_settings_are_shown_though_discord_answers_no_check(kit, configure):
    await configure(recap_channel=ELSEWHERE)
    kit.api.channel.side_effect = Failure(503)
    panel = await configure()
    assert ELSEWHERE in panel.chosen and "⚠️" not in panel.text


async def test_the_offer_on_a_result_opens_the_panel_and_saves_nothing(kit, cog, server):
    context = await server.admin().press(cog, RecapHere())
    assert "Daily channel" in context.text and context.shown[0].is_new
    assert not (await kit.service.run(daily_places.get, SERVER)).recap_channel_id


async def test_a_role_is_used_only_after_a_question_if_a_channel_is_hidden(cog, configure, server):
    role = server.add_role(30)
    server.overwrite(ELSEWHERE, SERVER, deny=["view_channel"])
    question = await configure(champion_role=role, first_to=3)
    assert "I can't see 1 channel here" in question.text
    cancelled = await server.admin().press(cog, question.buttons["Cancel"])
    assert 30 not in cancelled.chosen and "Duels: first to 3 hands" in cancelled.chosen
    assert 30 in (await server.admin().press(cog, question.buttons["Use it anyway"])).chosen


async def test_only_an_admin_who_may_manage_roles_has_one_created(kit, cog, server):
    panel = await server.admin().press(cog, CreateChampionRole())
    assert "You need **Manage Roles**" in panel.text and not kit.api.create_role.called


async def test_no_picker_shows_a_deleted_role_or_channel(kit, cog, configure, server):
    role, nights = server.add_role(30), NightsCog(kit)
    await configure(champion_role=role)
    admin = server.admin(channel_id=ELSEWHERE)
    assert (await admin.run(nights.configure, day=4, time="8pm", role=role)).chosen == [5, 30]
    del server.roles[30], server.channels[ELSEWHERE]
    assert not (await server.admin().run(nights.configure)).chosen
    more = await configure(first_to=2)
    assert 30 not in more.chosen and "Create a role" in more.buttons


async def test_a_passing_fault_is_not_taken_for_a_missing_permission(kit, configure):
    kit.api.channel.side_effect = Failure(503)
    assert await why_not(configure(recap_channel=ELSEWHERE)) is Denial.CANNOT_CHECK


async def test_only_a_manager_can_press_it(cog, fake_context):
    with pytest.raises(Denied, match="NOT_A_MANAGER"):
        await fake_context().press(cog, RecapHere())


async def test_manage_roles_is_asked_for_only_with_a_champion_role(configure, server):
    server.add_role(BOT_ROLE, position=10)
    assert "Manage Roles" not in (await configure(recap_channel=HERE)).text
    text = (await configure(champion_role=server.add_role(30), first_to=2)).text
    asked = Permissions(int(text.partition("permissions=")[2].partition("&")[0]))
    assert asked.manage_roles and asked.send_messages and f"guild_id={SERVER}" in text
    chosen = (await configure(private=False)).chosen
    assert 30 not in chosen and "Duels: first to 1 hand" in chosen


@pytest.mark.parametrize(
    "power", ["administrator", "ban_members", "manage_messages", "moderate_members", "mute_members"]
)
async def test_a_role_with_moderation_powers_is_refused(configure, server, power):
    role = server.add_role(30, **{power: True})
    assert "has powers" in (await configure(champion_role=role)).text
    assert 30 not in (await configure(private=False)).chosen


async def test_a_power_that_everyone_has_anyway_is_no_reason_to_refuse(configure, server):
    server.add_role(SERVER, position=0, view_channel=True, mention_everyone=True)
    role = server.add_role(30, mention_everyone=True)
    assert 30 in (await configure(champion_role=role)).chosen


async def test_a_role_that_the_admin_could_not_give_by_hand_is_refused(configure, server):
    for role in server.add_role(30, position=6), server.add_role(19, position=5):
        assert "couldn't give that role by hand" in (await configure(champion_role=role)).text
    server.add_role(ADMIN_ROLE, position=9)
    assert 19 not in (await configure(champion_role=role)).chosen
    assert 19 in (await configure(server.admin(OWNER), champion_role=role)).chosen


async def test_a_role_that_the_bot_cannot_give_is_refused(configure, server):
    high = server.add_role(30, position=11)
    assert "drag mine above" in (await configure(server.admin(OWNER), champion_role=high)).text
    for role in server.add_role(31, managed=True), SimpleNamespace(id=SERVER):
        assert "Discord decides who has that role" in (await configure(champion_role=role)).text
    with pytest.raises(Denied, match="ROLE_ON_AND_OFF"):
        await configure(champion_role=high, champion_role_off=True)


async def test_no_role_is_accepted_unchecked(kit, configure, server):
    kit.presence.server.side_effect = lambda _: SimpleNamespace(unavailable=True)
    with pytest.raises(Denied, match="CANNOT_CHECK"):
        await configure(champion_role=server.add_role(30))
