"""The welcome, /help, /settings, /forget-me, and the work that no command asks for."""

from bot.client import Bot
from cogs.admin.help import HelpCog
from cogs.admin.privacy import PrivacyCog
from cogs.admin.settings import SettingsCog
from cogs.admin.upkeep import UpkeepCog
from cogs.admin.welcome import WelcomeCog


async def setup(bot: Bot) -> None:
    for cog in HelpCog, PrivacyCog, SettingsCog, UpkeepCog, WelcomeCog:
        await bot.add_cog(cog(bot.kit))
