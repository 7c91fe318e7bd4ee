"""Posting each server's daily recap."""

import asyncio
import logging

from discord.ext import tasks

from bot.client import Bot
from bot.language import language_for
from bot.model.places import RecapProblem
from bot.model.rankings import Recap
from bot.screens import rankings
from bot.service import recaps
from bot.transport.clock import now
from bot.transport.failures import Failure, persist
from cogs.feature import Feature

log = logging.getLogger(__name__)


class RecapCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._in_hand: set[int] = set()
        self._at_once = asyncio.Semaphore(20)  # So that no claim runs out while it waits its turn.

    async def cog_load(self) -> None:
        self.post_recaps.start()

    async def cog_unload(self) -> None:
        self.post_recaps.cancel()

    @tasks.loop(seconds=15)
    async def post_recaps(self) -> None:
        with self.timed_work("Finding recaps"):
            for place_id in await self.service.run_behind(recaps.due, now()):
                if place_id not in self._in_hand:
                    self._in_hand.add(place_id)
                    self.bot.tasks.start(self._claim_and_post(place_id))

    async def _claim_and_post(self, place_id: int) -> None:
        async with self._at_once:
            with self.timed_work("Posting a recap"):
                # A process that is stopping, or deaf, leaves the claim to one that is not.
                if self.bot.live_shards and (
                    recap := await self.service.run_behind(recaps.claim, place_id, now())
                ):
                    await self._post(recap)
        self._in_hand.discard(place_id)

    async def _post(self, recap: Recap) -> None:
        screen = rankings.recap(language_for(recap.locale), recap)
        nonce = f"{recap.place_id}{recap.day:%y%m%d}"
        try:
            await persist(
                lambda: self.bot.rest.post_in_channel(recap.channel_id, screen, nonce), tries=3
            )
        except Failure as failure:
            log.info("Could not post the recap of server %s (%s).", recap.place_id, failure)
            if not failure.is_passing:
                problem = RecapProblem.CHANNEL_GONE if failure.is_gone else RecapProblem.NOT_ALLOWED
                await self.service.run_behind(recaps.note_refused, recap, problem, now())
            return
        await self.service.run_behind(recaps.note_posted, recap)
