"""A member's run of puzzles, and finding games to compare."""

from dataclasses import replace

from bot.coach.effects import blackjack_slots
from bot.coach.reviews import Assessment
from bot.core.denials import Denial, Denied
from bot.core.store import people
from bot.core.visit import Visit
from bot.db.database import Transaction, lock
from bot.engine import UnknownSlot
from bot.features.learn import store
from bot.features.learn.model import NEXT_DAY, Position, Run, RunSnapshot
from bot.features.solitaire import store as solitaires
from bot.features.solitaire.model import Board, SolitaireDenial, SolitaireGame
from bot.features.solitaire.service import own_board

_AFTER_A_DAILY_CLOSES = 3 * 24 * 3600
_OWN_EVERY = 3  # Own mistakes can be subtle, so a run opens with two obvious puzzles.


def current(tx: Transaction, visit: Visit) -> RunSnapshot:
    """The latest puzzle, and one of the member's own mistakes if the next should be one."""
    run = store.get_run(tx, visit.place_id, visit.user_id)
    snapshot = RunSnapshot(run, people.player(tx, visit.user_id).as_text)
    if snapshot.needs_puzzle and (snapshot.next_level + 1) % _OWN_EVERY == 0:
        return replace(snapshot, own_mistake=store.due_mistake(tx, visit.user_id, visit.now))
    return snapshot


def pose(tx: Transaction, visit: Visit, position: Position, right: tuple[int, ...]) -> RunSnapshot:
    """Make this the next puzzle, unless another request has just posed one."""
    snapshot = _hold(tx, visit)
    if not snapshot.needs_puzzle:
        return snapshot
    best = snapshot.run.best if snapshot.run else 0
    run = Run(visit.request_id, position, right, length=snapshot.next_level, best=best)
    return replace(snapshot, run=store.save_run(tx, visit.place_id, visit.user_id, run))


def answer(tx: Transaction, visit: Visit, puzzle_id: int, slot: int) -> RunSnapshot:
    snapshot = _hold(tx, visit)
    run = snapshot.run
    if run is None:
        raise Denied(Denial.NO_SUCH_GAME)
    if run.puzzle_id != puzzle_id or run.picked is not None:
        return replace(snapshot, was_outdated=(run.puzzle_id, run.picked) != (puzzle_id, slot))
    if slot not in run.position.state.view().legal_slots:
        raise UnknownSlot
    run = replace(run, picked=slot)
    if slot in blackjack_slots(run.position.state.view()):  # Whatever was stored as right.
        run = replace(run, right=tuple(sorted({*run.right, slot})))
    if run.is_solved:
        run = replace(run, length=run.length + 1, best=max(run.best, run.length + 1))
    if run.position.game_id and run.is_solved:
        store.drop_mistake(tx, run.position)
    elif run.position.game_id:
        store.put_off_mistake(tx, run.position, visit.now + NEXT_DAY)
    return replace(snapshot, run=store.save_run(tx, visit.place_id, visit.user_id, run))


def keep_mistakes(tx: Transaction, game: SolitaireGame, assessment: Assessment, now: int) -> None:
    """They come back as puzzles, but not while others may still be playing the same cards."""
    wait = _AFTER_A_DAILY_CLOSES if game.day else NEXT_DAY
    store.add_mistakes(tx, game, assessment.puzzle_moves, now + wait)


def drop_mistake(tx: Transaction, position: Position) -> None:
    """A retrained coach may find that an old mistake no longer has a clear answer."""
    store.drop_mistake(tx, position)


def _hold(tx: Transaction, visit: Visit) -> RunSnapshot:
    lock(tx, visit.user_id)
    run = store.get_run(tx, visit.place_id, visit.user_id)
    return RunSnapshot(run, people.player(tx, visit.user_id).as_text)


def load_for_hint(tx: Transaction, visit: Visit, game_id: int) -> Board:
    board = own_board(tx, visit, game_id)
    if not board.game.mode.allows_hints:
        raise Denied(SolitaireDenial.NO_HINTS)
    return board


def take_hint(tx: Transaction, visit: Visit, game_id: int, version: int) -> Board:
    """Mark the game as hinted, unless it has moved on. A hint is saved before it is shown."""
    board = load_for_hint(tx, visit, game_id)
    if not board.game.awaits(version):
        return board
    return replace(board, game=solitaires.save(tx, replace(board.game, hinted=True)))
