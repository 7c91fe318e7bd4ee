"""The day's post, and its Remind me button."""

from bot.chat import clock
from bot.chat.cog import Feature, Kit, on
from bot.chat.context import Context
from bot.chat.live.game import GameKind
from bot.client import Bot
from bot.core.games import Kind
from bot.core.owed import Later
from bot.features.league import presses
from bot.features.league.post import recaps, reminders, screens, service


class RecapCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.owed.register(Kind.RECAP, self.in_server(self.schedule))
        kind = GameKind(service.advance, service.set_address, service.discard, screens.update)
        self.games.register(Kind.DAILY_CARD, kind)

    async def schedule(self, place_id: int) -> Later | None:
        return await self.service.run_behind(recaps.schedule, place_id, clock.now())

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
