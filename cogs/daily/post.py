"""The day's post, its Remind me button, and the daily's settings."""

from bot.chat import clock
from bot.chat.cog import Feature, Kit, on
from bot.chat.context import Context
from bot.chat.live.game import GameKind
from bot.core.owed import Debt, Later
from bot.features.admin.presses import Page
from bot.features.daily import post as service
from bot.features.daily import post_screens as screens
from bot.features.daily import presses, recaps, reminders
from bot.features.daily.model import DAILY_POST, POST_NEWS, POST_SCHEDULE
from bot.features.daily.settings import DailySettings


class RecapCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.settings = DailySettings(kit)
        self.setup = self.settings.setup
        self.owed.register(POST_SCHEDULE, self.in_server(self.schedule))
        self.owed.register(POST_NEWS, self.add_news)
        kind = GameKind(
            service.advance,
            service.set_address,
            service.discard,
            screens.update,
            has_players=False,
        )
        self.games.register(DAILY_POST, kind)

    async def add_news(self, debt: Debt) -> None:
        await self.service.run_behind(service.revise_today, debt.place_id, clock.now())

    async def schedule(self, place_id: int) -> Later | None:
        return await self.service.run_behind(recaps.schedule, place_id, clock.now())

    @on(presses.RecapHere)
    async def open_panel(self, context: Context, _: presses.RecapHere) -> None:
        """The button is on a result, so the panel is a new message."""
        panel = await self.setup.look(context)
        await self.show.send(context, await self.setup.draw(context, panel, Page.MAIN))

    @on(presses.PickDailyChannel)
    async def pick_channel(self, context: Context, _: presses.PickDailyChannel) -> None:
        channel_id = context.picked.id if context.picked else None
        await self.setup.apply(context, [await self.settings.channel_change(context, channel_id)])

    @on(presses.PickChampionRole)
    async def pick_role(self, context: Context, _: presses.PickChampionRole) -> None:
        role_id = context.picked.id if context.picked else None
        await self.setup.apply(context, [self.settings.role_change(context, role_id)])

    @on(presses.UseRoleAnyway)
    async def use_role_anyway(self, context: Context, press: presses.UseRoleAnyway) -> None:
        change = self.settings.role_change(context, press.role, is_sure=True)
        await self.setup.apply(context, [change])

    @on(presses.CreateChampionRole)
    async def create_role(self, context: Context, _: presses.CreateChampionRole) -> None:
        await self.settings.create_role(context)

    @on(presses.RemindMe)
    async def remind(self, context: Context, _: presses.RemindMe) -> None:
        await self.service.visit(reminders.switch_on, context.visit)
        await self.show.send(context, screens.reminding(context.lang))

    @on(presses.StopReminding)
    async def stop_reminding(self, context: Context, _: presses.StopReminding) -> None:
        await self.service.visit(reminders.switch_off, context.visit)
        await self.show.redraw(context, screens.not_reminding(context.lang))
