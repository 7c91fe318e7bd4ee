"""The daily roll call of a month's leaders, and passing on the champion role."""

from dataclasses import replace
from functools import partial

import discord

from bot.chat import clock, permissions
from bot.chat.cog import Feature, Kit
from bot.chat.failures import UNKNOWN_MEMBER, Failure
from bot.core.owed import Later, NotDone
from bot.core.problems import Problem
from bot.features.admin.roll_call import RollCall
from bot.features.daily import champions, leaders
from bot.features.daily.model import CHAMPION_ROLE, ROLL_CALL
from bot.features.daily.season_model import Holder

_LONGEST_REIGN = 62 * 24 * 3600  # From the first day of the month that was won.
_MOST_ARRIVALS = 5000


class ChampionsCog(Feature):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.owed.register(CHAMPION_ROLE, self.in_server(self.hand_over))
        self.owed.register(ROLL_CALL, self.in_server(self.call_the_roll))
        self.roll_call = RollCall(kit)
        self._arrivals: set[tuple[int, int, float]] = set()  # Those that have been looked into.

    @Feature.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Leaving a server drops a member's roles, and no event tells this bot of their return."""
        joined_at = _joined_at(interaction.user)
        if not interaction.guild_id or joined_at < clock.now() - _LONGEST_REIGN:
            return
        arrival = interaction.guild_id, interaction.user.id, joined_at
        if arrival in self._arrivals:
            return
        if len(self._arrivals) >= _MOST_ARRIVALS:
            self._arrivals.clear()
        self._arrivals.add(arrival)
        with self.guard("Looking for a returning champion"):
            await self.service.run_behind(champions.welcome_back, interaction.guild_id, clock.now())

    async def call_the_roll(self, place_id: int) -> Later | None:
        """Whoever has left makes room in the top ten, so it goes on until all ten are there."""
        asked: set[int] = set()
        while True:
            top, next_at = await self.service.run_behind(leaders.to_ask_for, place_id, clock.now())
            if asked.issuperset(top):
                return Later(next_at) if top else None
            try:
                await self.roll_call.ask_for(place_id, [user for user in top if user not in asked])
            except Failure:
                raise NotDone from None
            asked.update(top)

    async def hand_over(self, place_id: int) -> Later | None:
        server = self.presence.server(place_id)
        if server is None or server.unavailable:
            raise NotDone
        handover = await self.service.run_behind(champions.handover, place_id, clock.now())
        steps = [
            *(partial(self._take, server, holder) for holder in handover.to_take),
            *(partial(self._give, server, holder, is_ours=False) for holder in handover.to_give),
            *(partial(self._give, server, holder, is_ours=True) for holder in handover.to_keep),
        ]
        failed = None
        for step in steps:  # An old role that cannot be taken back must not hold up the new one.
            try:
                await step()
            except Failure as failure:
                failed = NotDone(None if failure.is_temporary else Problem.ROLE_REFUSED)
            except NotDone as not_done:
                failed = not_done
        if failed:
            raise replace(failed, deadline=handover.next_at)
        return Later(handover.next_at) if handover.next_at else None

    async def _give(self, server: discord.Guild, holder: Holder, *, is_ours: bool) -> None:
        """A role that an admin gave by hand, or took away by hand, is left as they wanted it."""
        member = await self._member(server, holder)
        if member is None or (not is_ours and member.get_role(holder.role_id)):
            return
        if holder.given_at and holder.given_at >= _joined_at(member):
            return
        if problem := permissions.problem_giving(
            server, holder.role_id
        ):  # It may have gained powers.
            raise NotDone(problem)
        await self.service.run_behind(champions.note_holder, holder)  # First, in case of a crash.
        await self.api.give_role(member, holder.role_id)
        await self.service.run_behind(champions.note_holder, replace(holder, given_at=clock.now()))

    async def _take(self, server: discord.Guild, holder: Holder) -> None:
        member = await self._member(server, holder)
        if member and member.get_role(holder.role_id):
            await self.api.take_role(member, holder.role_id)
        await self.service.run_behind(champions.note_taken, holder)

    async def _member(self, server: discord.Guild, holder: Holder) -> discord.Member | None:
        """None if they have left."""
        try:
            return await self.api.member(server, holder.user_id)
        except Failure as failure:
            if failure.code != UNKNOWN_MEMBER:
                raise
        return None


def _joined_at(user: discord.User | discord.Member) -> float:
    return user.joined_at.timestamp() if isinstance(user, discord.Member) and user.joined_at else 0
