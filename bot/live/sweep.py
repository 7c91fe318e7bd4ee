"""The sweep, which keeps shared games to time and shows whatever a crash left unshown.

It runs every few seconds while a clock runs or a change is unshown, and otherwise sleeps until
the next timer. A turn is lost only with proof: its player was shown it, and since the deadline
Discord has taken a request and the gateway has answered.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.live.messages import EVERYONE, GameMessages
from bot.live.publisher import Publisher
from bot.live.schedule import Schedule
from bot.model.shared import Kind
from bot.model.timers import SWEEP_SECONDS, Proof, Timer
from bot.service import Service, timekeeping
from bot.transport import clock
from bot.transport.failures import Failure, within
from bot.transport.presence import Presence
from bot.transport.rest import Rest
from bot.transport.tasks import Tasks

HOPELESS_AFTER = 15 * 60
_PATIENCE = 3.0


class Sweep:
    def __init__(
        self,
        service: Service,
        publisher: Publisher,
        rest: Rest,
        presence: Presence,
        pulse: Callable[[int], Awaitable[bool]],
        schedule: Schedule,
        tasks: Tasks,
    ) -> None:
        self._service, self._publisher, self._rest = service, publisher, rest
        self._presence, self._pulse = presence, pulse
        self._guard, self._tasks = schedule.guard, tasks
        self._advancing: set[int] = set()
        self._settled: set[tuple[int, int]] = set()  # Games and revisions, at the last sweep.
        # Another process may have been first at any job, begun a game in it, and died.
        self._alarm = schedule.add("The sweep", self._sweep, follows_others=True)

    def wake(self) -> None:
        """A game has changed, here or in another process."""
        self._alarm.ring_by(clock.now() + SWEEP_SECONDS)

    async def _sweep(self) -> int | None:
        now, unsettled = clock.now(), self._publisher.unsettled()
        for game in unsettled:
            self._try_again(game, now)
        watched = await self._service.run(timekeeping.watched, now)
        ours = [t for t in watched if self._presence.hears(t.place_id, is_server=t.is_server)]
        self._publisher.forget_idle({timer.game_id for timer in ours})
        if not ours and not unsettled:
            return await self._service.run(timekeeping.next_due, now)
        proofs = await self._proofs([timer for timer in ours if timer.is_running], now)
        ticking = [
            timer for timer, proof in proofs.items() if not (proof.lost or proof.is_hopeless)
        ]
        shown = self._newly_shown(ours)
        if ticking or shown:
            await self._service.run(timekeeping.tick, ticking, shown, now)
        for timer in ours:
            if timer.game_id not in self._advancing and self._is_due(timer, proofs.get(timer), now):
                self._advancing.add(timer.game_id)
                self._tasks.start(self._advance(timer, proofs.get(timer)))
        return now + SWEEP_SECONDS

    def _try_again(self, game: GameMessages, now: int) -> None:
        """Look for what another process has sent, and try any route that has rested."""
        if EVERYONE in game.elsewhere:
            self._publisher.refresh(game.ref.kind, game.ref.id)
        game.must_recall |= bool(game.elsewhere)
        game.elsewhere = {user: until for user, until in game.elsewhere.items() if until > now}
        game.show()
        self._publisher.courier.mend(game)

    async def _proofs(self, running: list[Timer], now: int) -> dict[Timer, Proof]:
        """A proof for each clock that may run. The others stand still."""
        if self._rest.is_paused:
            return {}
        proofs, in_question = {}, []
        for timer in running:
            game = self._publisher.find(timer.game_id)
            if game is None:
                continue
            if _has_been_unseen(game, now) >= HOPELESS_AFTER:
                proofs[timer] = Proof(game.ref.revision, is_hopeless=True)
            elif not _may_run(game, timer.is_due(now)):
                continue
            elif timer.is_due(now) or timer.lost_seconds(now):
                in_question.append((timer, game))
            else:
                proofs[timer] = _proof(timer, game, until=0, lost=0)
        heard = await self._shards_heard({self._shard_of(timer) for timer, _ in in_question})
        for timer, game in in_question:
            if self._shard_of(timer) in heard and _may_run(game, timer.is_due(now)):
                proofs[timer] = _proof(timer, game, until=now, lost=timer.lost_seconds(now))
        return proofs

    def _shard_of(self, timer: Timer) -> int:
        return self._presence.shard_of(timer.place_id, is_server=timer.is_server)

    async def _shards_heard(self, shards: set[int]) -> set[int]:
        """Those that answer now. None does unless Discord also takes a request."""
        if not shards:
            return set()
        is_taken, *answers = await asyncio.gather(self._is_taken(), *map(self._pulse, shards))
        return {shard for shard, answer in zip(shards, answers, strict=True) if answer and is_taken}

    async def _is_taken(self) -> bool:
        with suppress(Failure, TimeoutError):
            await within(_PATIENCE, self._rest.probe())
            return True
        return False

    def _is_due(self, timer: Timer, proof: Proof | None, now: int) -> bool:
        game = self._publisher.find(timer.game_id)
        if game is None or not game.has_published(timer.game_id, timer.revision):
            return True
        if not timer.is_running:
            return timer.is_due(now)
        if timer.kind is Kind.PARTY:  # Its moves raise no revision, and may have gone unheard.
            return True
        return bool(proof and (timer.is_due(proof.until) or proof.lost or proof.is_hopeless))

    async def _advance(self, timer: Timer, proof: Proof | None) -> None:
        with self._guard(f"Advancing a {timer.kind}"):
            await self._publisher.advance(timer.kind, timer.game_id, proof)
        self._advancing.discard(timer.game_id)

    def _newly_shown(self, timers: list[Timer]) -> list[Timer]:
        """Those found settled twice, so that any other process has swept them in between."""
        settled = {(t.game_id, t.revision): t for t in timers if self._is_settled(t)}
        before, self._settled = self._settled, set(settled)
        return [timer for key, timer in settled.items() if key in before]

    def _is_settled(self, timer: Timer) -> bool:
        game = self._publisher.find(timer.game_id)
        if timer.is_shown or game is None or self._publisher.courier.is_mending(game):
            return False
        return game.has_published(timer.game_id, timer.revision) and game.is_settled


def _is_seen(game: GameMessages) -> bool:
    return not game.update.awaited or any(map(game.can_see, game.update.awaited))


def _has_been_unseen(game: GameMessages, now: int) -> int:
    """For how many seconds no message has shown the turn to anyone who is to play."""
    game.unseen_since = None if _is_seen(game) else game.unseen_since or now
    return now - (game.unseen_since or now)


def _may_run(game: GameMessages, is_due: bool) -> bool:
    """A clock stops while Discord keeps the game from half its players, or at the end from any."""
    behind = sum(map(game.is_behind, game.update.awaited))
    return _is_seen(game) and not (behind and (is_due or 2 * behind >= len(game.update.awaited)))


def _proof(timer: Timer, game: GameMessages, until: int, lost: int) -> Proof:
    """It counts only if the timer and the messages are of one revision, and that is the last."""
    unreached = frozenset(user for user in game.update.awaited if not game.is_reached(user))
    return Proof(min(timer.revision, game.ref.revision), until, lost, unreached)
