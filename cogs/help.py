"""/help, the rules and the lessons."""

import discord
from discord import app_commands

from bot.chat.cog import Feature, anywhere, on
from bot.chat.context import Context, context_of
from bot.client import Bot
from bot.core.press import UnknownButton
from bot.core.visit import BOT_DM
from bot.features.admin.presses import MoreHelp
from bot.features.admin.screens.help import help_screen, more_help, owner_links
from bot.features.admin.waiting import waiting
from bot.features.duel import presses as duel_presses
from bot.features.duel.screens.words import duel_rules
from bot.features.learn import presses
from bot.features.learn.screens import guide, lessons
from bot.features.solitaire import service as solitaire
from bot.language import translatable


class HelpCog(Feature):
    @app_commands.command(description=translatable("Start a game, or learn how to play"))
    @anywhere
    async def help(self, interaction: discord.Interaction) -> None:
        context = context_of(interaction)
        found = await self.service.visit(waiting, context.visit)
        commands = self.directory.commands_for(context)
        links = owner_links(context.lang, self.directory.privacy_policy, self.directory.owners)
        await self.show.send(context, help_screen(context.lang, found, commands, links))

    @on(MoreHelp)
    async def more(self, context: Context, _: MoreHelp) -> None:
        commands, has_company = (
            self.directory.commands_for(context),
            context.visit.place_id != BOT_DM,
        )
        await self.show.send(context, more_help(context.lang, commands, has_company=has_company))

    @on(presses.Tips)
    async def tips(self, context: Context, _: presses.Tips) -> None:
        await self.show.send(context, guide.tips(context.lang))

    @on(presses.SolitaireRules)
    async def solitaire_rules(self, context: Context, _: presses.SolitaireRules) -> None:
        await self.show.send(context, guide.solitaire_rules(context.lang))

    @on(duel_presses.DuelRules)
    async def duel_rules(self, context: Context, _: duel_presses.DuelRules) -> None:
        await self.show.send(context, duel_rules(context.lang))

    @on(presses.Learn)
    async def learn(self, context: Context, _: presses.Learn) -> None:
        as_text = await self._wants_text(context, 0)
        await self.show.send(context, lessons.lesson(context.lang, 0, as_text))

    @on(presses.ShowLesson)
    async def show_lesson(self, context: Context, press: presses.ShowLesson) -> None:
        as_text = await self._wants_text(context, press.lesson)
        await self.show.redraw(context, lessons.lesson(context.lang, press.lesson, as_text))

    @on(presses.PickInLesson)
    async def pick(self, context: Context, press: presses.PickInLesson) -> None:
        as_text = await self._wants_text(context, press.lesson)
        if press.slot in lessons.LESSONS[press.lesson].right:
            screen = lessons.solved(context.lang, press.lesson, press.slot, as_text)
        else:
            screen = lessons.lesson(context.lang, press.lesson, as_text, missed=True)
        await self.show.redraw(context, screen)

    async def _wants_text(self, context: Context, lesson: int) -> bool:
        if lesson >= len(lessons.LESSONS):
            raise UnknownButton
        return (await self.service.visit(solitaire.player, context.visit)).as_text


async def setup(bot: Bot) -> None:
    await bot.add_cog(HelpCog(bot.kit))
