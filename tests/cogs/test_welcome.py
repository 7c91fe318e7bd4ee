"""Where the welcome goes."""

import pytest

from bot.core.games import Kind
from bot.core.owed import Debt
from cogs.welcome import WelcomeCog
from tests.cogs.server import ELSEWHERE, HERE, SERVER


@pytest.mark.parametrize(
    ("closed", "chosen"), [([], [ELSEWHERE]), ([ELSEWHERE], [HERE]), ([HERE, ELSEWHERE], [])]
)
async def test_the_system_channel_or_else_the_first_that_it_may_post_in(
    kit, server, monkeypatch, closed, chosen
):
    monkeypatch.setattr("cogs.welcome._STILL_NEW", 10**10)
    monkeypatch.setattr(
        "discord.Guild.system_channel", property(lambda g: g.get_channel(ELSEWHERE))
    )
    for channel in closed:
        server.overwrite(channel, SERVER, deny=["send_messages"])
    await WelcomeCog(kit).post(Debt(Kind.WELCOME, SERVER, SERVER, 0))
    assert [channel for channel, _ in kit.poster.posted] == chosen
