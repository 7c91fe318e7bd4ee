"""One cog for each feature: its commands, button handlers and timed work."""

from functools import partial

from bot.client import Bot
from bot.service.assessor import Assessor
from cogs import errors
from cogs.boards import Boards
from cogs.challenge import ChallengeCog
from cogs.champions import ChampionsCog
from cogs.daily import DailyCog
from cogs.duel import DuelCog
from cogs.faceoff import FaceOffCog
from cogs.help import HelpCog
from cogs.history import HistoryCog
from cogs.nights import NightsCog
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
    kit = bot.kit
    assessor = Assessor(bot.service)
    boards = Boards(kit, assessor)
    bot.router.explain = partial(errors.explain, bot.figures)
    bot.figures.queues.update(
        requests=lambda: bot.router.in_hand,
        database=lambda: bot.service.storage_jobs,
        coach=lambda: bot.service.coach_jobs + assessor.waiting,
    )
    for cog in (
        SolitaireCog(kit, boards),
        DailyCog(kit, boards),
        PartyCog(kit, assessor),
        ChallengeCog(kit, boards),
        FaceOffCog(kit, boards),
        DuelCog(kit),
        ReviewCog(kit, boards),
        HistoryCog(kit, boards),
        PuzzleCog(kit),
        RecordsCog(kit),
        SettingsCog(kit),
        PrivacyCog(kit),
        HelpCog(kit),
        RecapCog(kit),
        ChampionsCog(kit),
        NightsCog(kit),
        UpkeepCog(kit, assessor),
    ):
        await bot.add_cog(cog)
        for kind, handler in cog.handlers():
            bot.router.on(kind, handler)
        for menu in cog.context_menus:
            bot.tree.add_command(menu)
