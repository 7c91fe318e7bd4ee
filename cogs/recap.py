"""Posting each server's daily recap."""

import asyncio
import logging

from bot.language import language_for
from bot.live.kit import Kit
from bot.model.places import RecapProblem
from bot.model.recaps import Recap
from bot.screens import recap as screens
from bot.service import recaps
from bot.transport import clock
from bot.transport.failures import Failure
from cogs.feature import Feature

log = logging.getLogger(__name__)


class RecapCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self._in_hand: set[int] = set()
        self._at_once = asyncio.Semaphore(20)  # So that no claim runs out while it waits its turn.
        self.schedule.add("Finding recaps", self.post_recaps)

    async def post_recaps(self) -> int:
        for place_id in await self.service.run_behind(recaps.due, clock.now()):
            if place_id not in self._in_hand:
                self._in_hand.add(place_id)
                self.tasks.start(self._claim_and_post(place_id))
        return clock.now() + 15

    async def _claim_and_post(self, place_id: int) -> None:
        async with self._at_once:
            with self.schedule.guard("Posting a recap"):
                # A process that is stopping, or deaf, leaves the claim to one that is not.
                if self.presence.live_shards and (
                    recap := await self.service.run_behind(recaps.claim, place_id, clock.now())
                ):
                    await self._post(recap)
        self._in_hand.discard(place_id)

    async def _post(self, recap: Recap) -> None:
        screen = screens.recap(language_for(recap.locale), recap)
        nonce = f"{recap.place_id}{recap.day:%y%m%d}"
        try:
            await self.show.announce(recap.channel_id, screen, nonce)
        except Failure as failure:
            log.info("Could not post the recap of server %s (%s).", recap.place_id, failure)
            if not failure.is_passing:
                problem = RecapProblem.CHANNEL_GONE if failure.is_gone else RecapProblem.NOT_ALLOWED
                await self.service.run_behind(recaps.note_refused, recap, problem, clock.now())
            return
        await self.service.run_behind(recaps.note_posted, recap)
