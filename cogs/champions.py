"""Passing the champion role from one month's champions to the next."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.live.kit import Kit
from bot.model.champions import Handover, Holder
from bot.model.problems import Problem
from bot.service import champions
from bot.transport import clock
from bot.transport.failures import UNKNOWN_MEMBER, UNKNOWN_ROLE, Failure, persist
from bot.transport.rest import Rest
from cogs.checks import Checks
from cogs.feature import Feature
from cogs.rota import Rota

log = logging.getLogger(__name__)


class ChampionsCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.checks = Checks(kit)
        Rota(kit, "Passing on champion roles", champions.due_times, self.hand_over)

    async def hand_over(self, place_id: int) -> None:
        handover = await self.service.run_behind(champions.claim, place_id, clock.now())
        if handover is None:
            return
        try:
            problem = await self._give(handover)
            await self._take(handover)
        except Failure as failure:
            log.info("Could not pass on the champion role of server %s (%s).", place_id, failure)
            if failure.is_passing:
                return
            problem = Problem.ROLE_REFUSED
        if problem:
            await self.service.run_behind(champions.note_refused, handover, problem, clock.now())
        else:
            await self.service.run_behind(champions.note_done, handover)

    async def _give(self, handover: Handover) -> Problem | None:
        """The role is checked each time, since it may have gained powers."""
        if not handover.to_give:
            return None
        server = await self.checks.server(handover.claim.place_id)
        if problem := server.problem_giving(handover.to_give[0].role_id):
            return problem
        for holder in handover.to_give:
            await _change(self.rest.give_role, holder)
        return None

    async def _take(self, handover: Handover) -> None:
        for holder in handover.to_take:
            await _change(self.rest.take_role, holder)
            await self.service.run_behind(champions.note_taken, holder)


async def take_back(rest: Rest, holders: list[Holder]) -> None:
    """For a member who has been forgotten, so nothing is left by which to try again later."""
    for holder in holders:
        with suppress(Failure):
            await _change(rest.take_role, holder)


async def _change(request: Callable[[int, int, int], Awaitable[None]], holder: Holder) -> None:
    """There is nothing to do for a member who has left, or a role that was deleted."""
    try:
        await persist(lambda: request(holder.place_id, holder.user_id, holder.role_id), tries=3)
    except Failure as failure:
        if failure.code not in (UNKNOWN_MEMBER, UNKNOWN_ROLE):
            raise
