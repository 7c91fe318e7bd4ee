"""Working out par and the points given away, behind everything that a player is waiting for."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace

from bot.coach import reviews
from bot.core.denials import Denied
from bot.core.parts import parts_of
from bot.core.service import Service
from bot.db.database import Transaction, Unavailable
from bot.features.solitaire import store as solitaires
from bot.features.solitaire.model import SolitaireGame
from bot.features.solitaire.modes import ON_ASSESSED

log = logging.getLogger(__name__)
_MOST_WAITING = 400
_BUSY = 10  # Requests waiting for the database.


class Assessor:
    """Calls `on_put_off` whenever it leaves a game for `catch_up`."""

    def __init__(self, service: Service, on_put_off: Callable[[], None] = lambda: None) -> None:
        self._service, self.on_put_off = service, on_put_off
        self._one_at_a_time = asyncio.Lock()  # So a hint waits for one game at most.
        self.waiting = 0

    async def assess(self, game: SolitaireGame, now: int) -> SolitaireGame:
        """The game with its figures saved; unchanged if that cannot be done now."""
        if not game.needs_assessing:
            return game
        game = await self._attempt(game, now)
        if game.needs_assessing:
            self.on_put_off()
        return game

    async def add_par(self, contest_id: int, now: int) -> bool:
        """Give par to every score of a contest. False if that cannot be done now."""
        while game := await self._service.run_behind(solitaires.without_par, contest_id):
            if (await self._attempt(game, now)).par is None:
                return False
        return True

    async def catch_up(self, now: int, limit: int) -> bool:
        """Assess old and put-off games while the coach is idle. Say whether any may be left."""
        games = await self._service.run_behind(solitaires.unassessed, limit)
        any_left = len(games) == limit
        for game in games:
            if self.waiting or self._service.storage_jobs > _BUSY:
                return True
            any_left |= (await self._attempt(game, now)).needs_assessing
        return any_left

    async def _attempt(self, game: SolitaireGame, now: int) -> SolitaireGame:
        if self.waiting >= _MOST_WAITING:
            return game
        self.waiting += 1
        try:
            async with self._one_at_a_time:
                par, assessment = await self._service.coach(_judge, game)
            await self._service.run(_save, game, par, assessment, now)
            if game.par is None and game.contest_id:  # Apart, so that locks cannot cross.
                await self._service.run(game.mode.on_par, game, now)
        except (Denied, Unavailable):
            return game
        except Exception:
            log.exception("The coach could not assess game %s.", game.id)
            return game
        finally:
            self.waiting -= 1
        return replace(game, par=par, given_away=assessment.given_away if assessment else None)


def _judge(game: SolitaireGame) -> tuple[int, reviews.Assessment | None]:
    par = reviews.par(game.state.deck) if game.par is None else game.par
    return par, reviews.assess(game.state) if game.status.was_played_out else None


def _save(
    tx: Transaction, game: SolitaireGame, par: int, assessment: reviews.Assessment | None, now: int
) -> None:
    if game.contest_id:
        solitaires.save_par_of_deal(tx, game, par)
    if assessment is None:
        return
    kind = assessment.worst_kind.value if assessment.worst_kind else None
    solitaires.save_assessment(tx, game.id, par, assessment.given_away, kind)
    for note in parts_of(tx).of(ON_ASSESSED):
        note(tx, game, assessment, now)
