"""Posting each server's daily recap, and its Remind me button."""

from bot.chat import clock
from bot.chat.cog import Feature, Kit, on
from bot.chat.context import Context
from bot.chat.failures import Failure
from bot.chat.live.owed import not_done
from bot.client import Bot
from bot.core.games import Kind, Post
from bot.core.owed import Later
from bot.features.league import presses
from bot.features.league.post import recaps, reminders, screens
from bot.features.league.post.model import Recap
from bot.language import language_for


class RecapCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.owed.register(Kind.RECAP, self.in_server(self.post))

    async def post(self, place_id: int) -> Later | None:
        recap = await self.service.run_behind(recaps.next_recap, place_id, clock.now())
        if not isinstance(recap, Recap):
            return recap
        post = Post(place_id, f"recap {recap.day}", place_id, recap.channel_id)
        try:
            await self.poster.post(post, screens.recap(language_for(recap.locale), recap))
        except Failure as failure:
            if not failure.is_gone:
                raise not_done(failure, recap.channel_id) from None
            await self.service.run_behind(recaps.note_channel_gone, recap)
        else:
            await self.service.run_behind(recaps.note_posted, recap, post)
        return Later(clock.now())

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
