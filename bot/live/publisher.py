"""From a snapshot to its messages, and from the database to a snapshot."""

from collections.abc import Callable, Collection
from typing import Any

from bot.live.courier import Courier
from bot.live.kinds import GameKind
from bot.live.messages import GameMessages
from bot.live.outbox import Outbox
from bot.live.schedule import Schedule
from bot.model.shared import GameRef, Kind, Snapshot
from bot.model.timers import Proof
from bot.service import Service, reach
from bot.transport import clock
from bot.transport.presence import Presence
from bot.transport.rest import TOKEN_LIFE, Rest
from bot.transport.screen import Update
from bot.transport.senders import Sealer
from bot.transport.tasks import Tasks
from bot.visit import SealedToken

COALESCE_SECONDS = 2


class Publisher:
    def __init__(
        self,
        service: Service,
        rest: Rest,
        presence: Presence,
        sealer: Sealer,
        schedule: Schedule,
        tasks: Tasks,
    ) -> None:
        self._service, self._rest, self._presence = service, rest, presence
        self._guard, self._tasks = schedule.guard, tasks
        outbox = Outbox(rest, presence)
        self.courier = Courier(service, outbox, sealer, schedule, tasks, self.settle, self.discard)
        self.kinds: dict[Kind, GameKind[Any]] = {}
        self.on_publish: Callable[[], None] = lambda: None
        self._games: dict[int, GameMessages] = {}  # By each id in a series.
        self._just_refreshed: set[int] = set()
        self._waiting: dict[int, Kind] = {}
        self._flushing = schedule.add("Refreshing games", self._flush)

    def find(self, game_id: int) -> GameMessages | None:
        return self._games.get(game_id)

    def unsettled(self) -> set[GameMessages]:
        return {game for game in self._games.values() if not game.is_settled}

    def forget_idle(self, watched_ids: Collection[int]) -> None:
        """Drop each game whose tokens have all died, unless the sweep is watching it."""
        oldest = clock.now() - TOKEN_LIFE
        for game_id, game in list(self._games.items()):
            if game.used_at < oldest and game.is_settled and game.ref.id not in watched_ids:
                del self._games[game_id]

    def take(self, snapshot: Snapshot) -> tuple[GameMessages, Update]:
        """Note a snapshot's frames. Nothing is written until it is `released`."""
        ref = snapshot.ref
        game = self._games.get(ref.series_id)
        if game is None:
            game = GameMessages(ref, self._tasks, self._rest, self._presence, self.courier.mend)
        self._games[ref.series_id] = self._games[ref.id] = game
        update = self.kinds[ref.kind].screens(snapshot)
        game.take(ref, update)
        return game, update

    def release(self, game: GameMessages, snapshot: Snapshot, update: Update) -> None:
        """Bring the game's messages up to date, and post the snapshot's pings."""
        ref = snapshot.ref
        game.show()
        self.courier.mend(game)
        self.on_publish()
        if update.public is None:  # One player's part of a game, so the rest follows.
            self._refresh_soon(ref.kind, ref.id)
            return
        # A crowd's requests share one snapshot.
        if update.notices and game.announced < (ref.id, ref.revision):
            game.announced = (ref.id, ref.revision)
            for number, notice in enumerate(update.notices):
                self._tasks.start(self.courier.notify(game, notice, f"notice {number}"))
        self.kinds[ref.kind].after(snapshot)

    def publish(self, snapshot: Snapshot) -> None:
        game, update = self.take(snapshot)
        self.release(game, snapshot, update)

    async def advance(self, kind: Kind, game_id: int, proof: Proof | None = None) -> None:
        """Read a game again, with whatever the time has brought about, and publish it."""
        job = self.kinds[kind].advance
        snapshot = await self._service.run_behind(reach.advance, job, game_id, clock.now(), proof)
        if snapshot:
            self.publish(snapshot)
        elif game := self.find(game_id):
            game.update = Update(game.update.public)  # It is gone, so it needs no new message.

    async def settle(self, posted: GameRef, token: SealedToken | None) -> None:
        kind = self.kinds[posted.kind]
        found = await self._service.run(
            reach.settle, kind.advance, kind.move, posted, token, clock.now()
        )
        if found:
            self.publish(found)

    async def discard(self, game: GameRef, is_channel_gone: bool) -> None:
        await self._service.run(self.kinds[game.kind].discard, game.id, is_channel_gone)
        self._games.pop(game.id, None)

    def refresh(self, kind: Kind, game_id: int) -> None:
        if game_id in self._just_refreshed:
            self._refresh_soon(kind, game_id)
            return
        self._just_refreshed.add(game_id)
        self._flushing.ring_by(clock.now() + COALESCE_SECONDS)
        self._tasks.start(self._refresh_now(kind, game_id))

    def _refresh_soon(self, kind: Kind, game_id: int) -> None:
        self._waiting[game_id] = kind
        self._flushing.ring_by(clock.now() + COALESCE_SECONDS)

    async def _refresh_now(self, kind: Kind, game_id: int) -> None:
        self.on_publish()  # If this fails, the sweep finds the revision unshown.
        with self._guard(f"Refreshing a {kind}"):
            await self.advance(kind, game_id)

    async def _flush(self) -> None:
        waiting, self._waiting = self._waiting, {}
        self._just_refreshed.clear()
        for game_id, kind in waiting.items():
            self.refresh(kind, game_id)
