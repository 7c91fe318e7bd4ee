from types import SimpleNamespace

import pytest
from discord import Permissions

from bot.chat.failures import Failure
from bot.core.denials import Denied
from bot.core.store import places
from bot.features.admin import presses
from cogs.settings import SettingsCog
from tests.cogs.server import ADMIN_ROLE, BOT_ROLE, ELSEWHERE, HERE, OWNER, SERVER
from tests.support.games import at
from tests.support.payloads import BOT_ID

OFFER = "Post a daily recap here"


@pytest.fixture
def cog(kit):
    return SettingsCog(kit)


@pytest.fixture
def configure(cog, server):
    async def configure(context=None, **options):
        return await (context or server.admin()).run(cog.configure, **options)

    return configure


async def test_each_row_is_named_as_its_option_is(cog, configure):
    text = (await configure()).text
    names = [line.split("`")[1] for line in text.splitlines() if line.startswith("`")]
    options = {option.name for option in cog.configure.parameters}
    assert set(names) == {*options, "/game-night", "/unrank"} - {"recap_off", "champion_role_off"}


async def test_the_default_length_of_a_duel_is_stored(kit, configure):
    assert "`first_to` **1 hand**" in (await configure()).text
    assert "`first_to` **3 hands**" in (await configure(first_to=3)).text
    await configure(private=True)
    assert (await kit.service.run(places.get, SERVER)).first_to == 3


async def test_a_move_west_gives_the_real_times(configure, time):
    await configure(recap_channel=HERE)
    text = (await configure(timezone="Denver")).text
    assert f"Next deal: <t:{at('2026-03-03 00:00')}:f>" in text
    assert f"Then: <t:{at('2026-03-04 07:00')}:f>" in text
    assert f"Next recap: <t:{at('2026-03-03 00:10')}:f>" in text
    time.now = at("2026-03-03 12:00")
    text = (await configure()).text
    assert f"Next deal: <t:{at('2026-03-04 07:00')}:f>" in text and "Then" not in text


async def test_a_deleted_recap_channel_is_found_when_asked(configure, server):
    assert OFFER not in (await configure(recap_channel=ELSEWHERE)).buttons
    del server.channels[ELSEWHERE]
    context = await configure()
    assert "**off**\n⚠️ Its channel was deleted" in context.text and OFFER in context.buttons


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
    text = (await configure()).text
    assert f"<#{ELSEWHERE}>" in text and "⚠️" not in text


async def test_one_press_sets_the_recap_here_and_a_second_costs_nothing(
    kit, cog, configure, server
):
    press = (await configure()).buttons[OFFER]
    for channel_id in ELSEWHERE, ELSEWHERE, HERE:
        context = await server.admin(channel_id=channel_id).press(cog, press)
        assert f"`recap_channel` **<#{ELSEWHERE}>**" in context.text
    assert [channel_id for channel_id, _ in kit.show.announced] == [ELSEWHERE]


async def test_only_a_manager_can_press_it(cog, fake_context):
    with pytest.raises(Denied, match="NOT_A_MANAGER"):
        await fake_context().press(cog, presses.RecapHere())


async def test_manage_roles_is_asked_for_only_with_a_champion_role(configure, server):
    server.add_role(BOT_ROLE, position=10)
    assert "Manage Roles" not in (await configure(recap_channel=HERE)).text
    text = (await configure(champion_role=server.add_role(30), first_to=2)).text
    asked = Permissions(int(text.partition("permissions=")[2].partition("&")[0]))
    assert asked.manage_roles and asked.send_messages and f"guild_id={SERVER}" in text
    text = (await configure()).text
    assert "`champion_role` **off**" in text and "1 hand" in text


@pytest.mark.parametrize(
    "power", ["administrator", "ban_members", "manage_messages", "moderate_members", "mute_members"]
)
async def test_a_role_with_moderation_powers_is_refused(configure, server, power):
    role = server.add_role(30, **{power: True})
    assert "has powers" in (await configure(champion_role=role)).text
    assert "`champion_role` **off**" in (await configure()).text


async def test_a_power_that_everyone_has_anyway_is_no_reason_to_refuse(configure, server):
    server.add_role(SERVER, position=0, mention_everyone=True)
    role = server.add_role(30, mention_everyone=True)
    assert "`champion_role` **<@&30>**" in (await configure(champion_role=role)).text


async def test_a_role_that_the_admin_could_not_give_by_hand_is_refused(configure, server):
    for role in server.add_role(30, position=6), server.add_role(19, position=5):
        with pytest.raises(Denied, match="YOU_CANNOT_GIVE_ROLE"):
            await configure(champion_role=role)
    server.add_role(ADMIN_ROLE, position=9)
    with pytest.raises(Denied, match="YOU_CANNOT_GIVE_ROLE"):
        await configure(champion_role=role)
    assert "<@&19>" in (await configure(server.admin(OWNER), champion_role=role)).text


async def test_a_role_that_the_bot_cannot_give_is_refused(configure, server):
    high = server.add_role(30, position=11)
    assert "drag mine above" in (await configure(server.admin(OWNER), champion_role=high)).text
    for role in server.add_role(31, managed=True), SimpleNamespace(id=SERVER):
        with pytest.raises(Denied, match="ROLE_CANNOT_BE_GIVEN"):
            await configure(champion_role=role)
    with pytest.raises(Denied, match="ROLE_ON_AND_OFF"):
        await configure(champion_role=high, champion_role_off=True)


async def test_no_role_is_accepted_unchecked(kit, configure, server):
    kit.presence.server.side_effect = lambda _: SimpleNamespace(unavailable=True)
    with pytest.raises(Denied, match="CANNOT_CHECK"):
        await configure(champion_role=server.add_role(30))
