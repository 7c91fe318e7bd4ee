"""The one sweep that keeps duels, parties and challenges to time and their messages true."""

from collections.abc import Awaitable, Callable

from bot.client import Bot
from bot.model.clocks import SWEEP_SECONDS, Clock, Timed, lost_seconds
from bot.service import timekeeping
from bot.transport.clock import now
from cogs.old import Old

COALESCE_SECONDS = 2
Advance = Callable[[int], Awaitable[None]]  # Brings one game up to date, and publishes it.


class ClockCog(Old):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._advancers: dict[Timed, Advance] = {}
        self._changed: dict[int, Timed] = {}
        self._advancing: set[int] = set()
        self._settled: set[tuple[int, int]] = set()  # Games and revisions, at the last sweep.

        self.schedule.add("Flushing", self.flush)
        self.schedule.add("The sweep", self.sweep)

    def register(self, kind: Timed, advance: Advance) -> None:
        self._advancers[kind] = advance

    def advance_soon(self, kind: Timed, game_id: int) -> None:
        """However many changes come in the next two seconds, they are shown in one edit."""
        self._changed[game_id] = kind

    def advance_now(self, kind: Timed, game_id: int) -> None:
        if game_id in self._advancing:
            self.advance_soon(kind, game_id)
            return
        self._advancing.add(game_id)
        self.bot.tasks.start(self._advance(kind, game_id))

    async def _advance(self, kind: Timed, game_id: int) -> None:
        is_done = False
        with self.timed_work(f"Advancing a {kind}"):
            await self._advancers[kind](game_id)
            is_done = True
        self._advancing.discard(game_id)
        if not is_done:
            self.advance_soon(kind, game_id)

    async def flush(self) -> int:
        changed, self._changed = self._changed, {}
        for game_id, kind in changed.items():
            self.advance_now(kind, game_id)
        return now() + COALESCE_SECONDS

    async def sweep(self) -> int:
        self.live.drop_dead_tokens()
        with self.timed_work("The sweep"):
            moment = now()
            watched = await self.service.run(timekeeping.watched, moment)
            clocks = [clock for clock in watched if self._is_running(clock)]
            ticking = [c for c in clocks if c.ticked_at and not lost_seconds(c.ticked_at, moment)]
            shown = self._newly_shown(clocks)
            if ticking or shown:
                await self.service.run(timekeeping.tick, ticking, shown, moment)
            for clock in clocks:
                if self._needs_advancing(clock, moment) and clock.game_id not in self._advancing:
                    self.advance_now(clock.kind, clock.game_id)
                elif clock.kind is Timed.PARTY:
                    # Its moves raise no revision, and this process may have missed one.
                    self.advance_soon(clock.kind, clock.game_id)
        return now() + SWEEP_SECONDS

    def _is_running(self, clock: Clock) -> bool:
        """A clock stands still unless this process can hear the players and show them the game."""
        shard = self.presence.shard_of(clock.place_id) if clock.is_server else 0
        return shard in self.presence.live_shards and not self.live.is_behind(clock.game_id)

    def _newly_shown(self, clocks: list[Clock]) -> list[Clock]:
        """Those found settled twice, so that any other process has swept them in between."""
        settled = {(c.game_id, c.revision): c for c in clocks if self._is_settled(c)}
        before, self._settled = self._settled, set(settled)
        return [clock for key, clock in settled.items() if key in before]

    def _is_settled(self, clock: Clock) -> bool:
        if clock.is_shown or not self.live.has_published(clock.game_id, clock.revision):
            return False
        return self.live.is_settled(clock.game_id)

    def _needs_advancing(self, clock: Clock, moment: int) -> bool:
        if clock.is_overdue(moment) or lost_seconds(clock.ticked_at, moment):
            return True
        return not self.live.has_published(clock.game_id, clock.revision)
