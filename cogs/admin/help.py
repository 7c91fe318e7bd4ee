"""/help."""

import discord
from discord import app_commands

from bot.chat.cog import Feature, anywhere, on
from bot.chat.context import Context, context_of
from bot.core.denials import Denied
from bot.core.press import UnknownButton
from bot.core.visit import BOT_DM
from bot.features.admin import presses, screens, service
from bot.features.admin.model import AdminDenial
from bot.language import translatable


class HelpCog(Feature):
    @app_commands.command(description=translatable("Start a game, or learn how to play"))
    @anywhere
    async def help(self, interaction: discord.Interaction) -> None:
        context, directory = context_of(interaction), self.directory
        lang, commands = context.lang, directory.commands_for(context)
        found = await self.service.visit(service.waiting, context.visit, lang)
        links = screens.owner_links(lang, directory.privacy_policy, directory.owners)
        screen = screens.help_screen(
            lang, self.presence.bot_name, found, commands, links, self.parts
        )
        await self.show.send(context, screen)

    @on(presses.MoreHelp)
    async def more(self, context: Context, _: presses.MoreHelp) -> None:
        commands = self.directory.commands_for(context)
        has_company = context.visit.place_id != BOT_DM
        screen = screens.more_help(context.lang, commands, self.parts, has_company=has_company)
        await self.show.send(context, screen)

    @on(presses.PlayFriend)
    async def play_friend(self, context: Context, _: presses.PlayFriend) -> None:
        friend = context.picked
        if friend is None:
            raise UnknownButton
        if friend.is_bot or friend.id == context.visit.user_id:
            raise Denied(AdminDenial.NOT_A_FRIEND)
        await self.show.send(context, screens.which_game(context.lang, friend.id, self.parts))
