"""Who may use /selftest. Its checks need the stand-in, so they are in `tests/chat`."""

from bot.features.selftest import presses
from bot.features.selftest.model import SelfTestDenial
from cogs.selftest import SelfTestCog
from tests.cogs.fakes import why_not


async def test_a_stranger_can_neither_begin_it_nor_press_its_buttons(kit, fake_context):
    cog = SelfTestCog(kit, pulse=None)
    assert await why_not(fake_context(2).run(cog.selftest)) is SelfTestDenial.NOT_THE_OWNER
    assert await why_not(fake_context(2).press(cog, presses.Skip())) is SelfTestDenial.NO_RUN
