"""One cog for each feature: its commands, button handlers and timed work."""

from functools import partial

from bot.client import Bot
from bot.service.assessor import Assessor
from cogs import errors
from cogs.boards import Boards
from cogs.challenge import ChallengeCog
from cogs.clock import ClockCog
from cogs.daily import DailyCog
from cogs.duel import DuelCog
from cogs.help import HelpCog
from cogs.party import PartyCog
from cogs.privacy import PrivacyCog
from cogs.puzzle import PuzzleCog
from cogs.recap import RecapCog
from cogs.records import RecordsCog
from cogs.review import ReviewCog
from cogs.settings import SettingsCog
from cogs.solitaire import SolitaireCog
from cogs.upkeep import UpkeepCog


async def setup(bot: Bot) -> None:
    """The one place where the features are wired together."""
    assessor = Assessor(bot.service)
    boards, clock = Boards(bot, assessor), ClockCog(bot)
    bot.router.explain = partial(errors.explain, bot.figures)
    bot.figures.queues.update(
        requests=lambda: bot.router.in_hand,
        database=lambda: bot.service.storage_jobs,
        coach=lambda: bot.service.coach_jobs + assessor.waiting,
    )
    for cog in (
        SolitaireCog(bot, boards, clock),
        DailyCog(bot, boards),
        PartyCog(bot, clock),
        ChallengeCog(bot, boards, clock),
        DuelCog(bot, clock),
        ReviewCog(bot, boards),
        PuzzleCog(bot),
        RecordsCog(bot),
        SettingsCog(bot),
        PrivacyCog(bot, clock),
        HelpCog(bot),
        RecapCog(bot),
        UpkeepCog(bot, assessor),
        clock,
    ):
        await bot.add_cog(cog)
