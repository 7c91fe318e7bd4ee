"""Proof that a game's clock has run fairly.

Nobody should lose time in which they could not play. So a clock is checked every five seconds. A
check passes if some message shows the turn, and the gateway answers a heartbeat, which shows that
every earlier press has been heard. If over nine seconds lie between two checks that passed, the
players get that time back.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.chat import clock
from bot.chat.api import Api
from bot.chat.failures import Failure, within
from bot.chat.live.game import LiveGame
from bot.chat.presence import Presence
from bot.core.owed import Proof

CHECK_SECONDS = 5
HOPELESS_AFTER = 15 * 60
_LONGEST_GAP = 2 * CHECK_SECONDS - 1
_PATIENCE = 3.0


class Clocks:
    def __init__(
        self, api: Api, presence: Presence, heartbeat: Callable[[int], Awaitable[bool]]
    ) -> None:
        self._api, self._presence, self._heartbeat = api, presence, heartbeat
        self._asked_at = 0
        self._answers: dict[int | None, asyncio.Future[bool]] = {}  # By shard; None for requests.

    async def proof(self, game: LiveGame, checked_at: int | None) -> Proof | None:
        """None if the game has no clock, or if that must stand still."""
        ref, now, unseen = game.ref, clock.now(), game.seconds_unseen()
        if ref.running_since is None or self._api.is_paused:
            return None
        if unseen is not None:
            return Proof(ref.revision, is_hopeless=True) if unseen >= HOPELESS_AFTER else None
        gap = now - max(checked_at or 0, ref.running_since)
        lost = gap if gap > _LONGEST_GAP else 0
        questions = [self._ask(self._presence.shard_of_chat(ref.place_id, ref.channel_id))]
        if lost or (ref.due_at or 0) <= now:  # A player can answer only while requests get through.
            questions.append(self._ask(None))
        if not all(await asyncio.gather(*questions)) or game.is_held_up:
            return None
        return Proof(ref.revision, now, lost, game.unreached)

    def _ask(self, shard_id: int | None) -> Awaitable[bool]:
        """All games that are checked in one second share the answer."""
        if self._asked_at != clock.now():
            self._asked_at, self._answers = clock.now(), {}
        if shard_id not in self._answers:
            question = self._takes_requests() if shard_id is None else self._heartbeat(shard_id)
            self._answers[shard_id] = asyncio.ensure_future(question)
        return asyncio.shield(self._answers[shard_id])

    async def _takes_requests(self) -> bool:
        with suppress(Failure, TimeoutError):
            await within(_PATIENCE, self._api.probe())
            return True
        return False
