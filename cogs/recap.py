"""Posting each server's daily recap, and its Remind me button."""

import logging

from bot.client import Bot
from bot.language import language_for
from bot.live.cog import Feature, on
from bot.live.kit import Kit
from bot.live.rota import Rota
from bot.model.problems import Problem
from bot.screens import presses
from bot.screens import recap as screens
from bot.service import recaps, reminders
from bot.transport import clock
from bot.transport.context import Context
from bot.transport.failures import Failure

log = logging.getLogger(__name__)


class RecapCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        Rota(kit, "Posting recaps", recaps.due_times, self.post)

    async def post(self, place_id: int) -> None:
        recap = await self.service.run_behind(recaps.claim, place_id, clock.now())
        if recap is None:
            return
        screen = screens.recap(language_for(recap.locale), recap)
        try:
            await self.show.announce(recap.channel_id, screen, f"{place_id}{recap.day:%y%m%d}")
        except Failure as failure:
            log.info("Could not post the recap of server %s (%s).", place_id, failure)
            if not failure.is_passing:
                problem = Problem.with_channel(failure.is_gone)
                await self.service.run_behind(recaps.note_refused, recap, problem, clock.now())
            return
        await self.service.run_behind(recaps.note_posted, recap)

    @on(presses.RemindMe)
    async def remind(self, context: Context, _: presses.RemindMe) -> None:
        await self.service.visit(reminders.switch_on, context.visit)
        await self.show.send(context, screens.reminding(context.lang))

    @on(presses.StopReminding)
    async def stop_reminding(self, context: Context, _: presses.StopReminding) -> None:
        await self.service.visit(reminders.switch_off, context.visit)
        await self.show.redraw(context, screens.not_reminding(context.lang))


async def setup(bot: Bot) -> None:
    await bot.add_cog(RecapCog(bot.kit))
