"""Passing the champion role from one month's champions to the next."""

import logging

import discord

from bot.client import Bot
from bot.live import roles
from bot.live.cog import Feature
from bot.live.kit import Kit
from bot.live.rota import Rota
from bot.model.champions import Handover
from bot.model.problems import Problem
from bot.service import champions
from bot.transport import clock
from bot.transport.failures import Failure

log = logging.getLogger(__name__)


class ChampionsCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        Rota(kit, "Passing on champion roles", champions.due_times, self.hand_over)

    async def hand_over(self, place_id: int) -> None:
        handover = await self.service.run_behind(champions.claim, place_id, clock.now())
        server = self.presence.server(place_id)
        if handover is None or server is None:
            return
        try:
            problem = await self._give(server, handover)
            await self._take(server, handover)
        except Failure as failure:
            log.info("Could not pass on the champion role of server %s (%s).", place_id, failure)
            if failure.is_passing:
                return
            problem = Problem.ROLE_REFUSED
        if problem:
            await self.service.run_behind(champions.note_refused, handover, problem, clock.now())
        else:
            await self.service.run_behind(champions.note_done, handover)

    async def _give(self, server: discord.Guild, handover: Handover) -> Problem | None:
        """The role is checked each time, since it may have gained powers."""
        if not handover.to_give:
            return None
        if problem := roles.problem_giving(server, handover.to_give[0].role_id):
            return problem
        for holder in handover.to_give:
            await roles.change(self.rest, server, holder, give=True)
        return None

    async def _take(self, server: discord.Guild, handover: Handover) -> None:
        for holder in handover.to_take:
            await roles.change(self.rest, server, holder, give=False)
            await self.service.run_behind(champions.note_taken, holder)


async def setup(bot: Bot) -> None:
    await bot.add_cog(ChampionsCog(bot.kit))
