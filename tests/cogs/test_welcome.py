"""Where the welcome goes."""

import pytest

from bot.core.owed import Debt
from bot.features.admin.model import WELCOME
from cogs.admin.welcome import WelcomeCog
from tests.cogs.server import ELSEWHERE, HERE, SERVER
from tests.support.payloads import BOT_ID


@pytest.mark.parametrize(
    ("closed", "chosen"),
    [([], [ELSEWHERE]), ([ELSEWHERE], [HERE]), ([HERE, ELSEWHERE], [ELSEWHERE])],
)
@pytest.mark.parametrize("denied", ["send_messages", "view_channel"])
async def test_the_system_channel_or_else_the_first_in_which_everyone_can_talk(
    kit, server, monkeypatch, closed, chosen, denied
):
    monkeypatch.setattr("cogs.admin.welcome._STILL_NEW", 10**10)
    monkeypatch.setattr(
        "discord.Guild.system_channel", property(lambda g: g.get_channel(ELSEWHERE))
    )
    for channel in closed:
        server.overwrite(channel, SERVER, deny=[denied])
        server.overwrite(channel, BOT_ID, allow=[denied])
    await WelcomeCog(kit).post(Debt(WELCOME, SERVER, SERVER, 0))
    assert [channel for channel, _ in kit.poster.posted] == chosen
