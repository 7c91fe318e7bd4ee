"""Runs of puzzles, and the mistakes that come back in them."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.db.database import Transaction, replacing, write
from bot.db.tables.columns import listed, numbers
from bot.db.tables.solitaires import contests, mistakes, runs, solitaires
from bot.features.learn.model import Position, Run
from bot.features.solitaire.model import SolitaireGame

m, s = mistakes.c, solitaires.c
_SAVE_RUN = replacing(runs)
# Selecting from the game leaves nothing behind for one that was erased while the coach worked.
_ADD_MISTAKE = sa.text(
    "INSERT INTO mistakes (game_id, move, guild_id, user_id, due_at) "
    "SELECT id, :move, guild_id, user_id, :due_at FROM solitaires WHERE id = :game "
    "ON CONFLICT DO NOTHING"
)


def get_run(tx: Transaction, place_id: int, user_id: int) -> Run | None:
    row = tx.execute(runs.select().filter_by(guild_id=place_id, user_id=user_id)).first()
    if row is None:
        return None
    position = Position(row.deck, numbers(row.moves), row.game_id)
    return Run(row.puzzle_id, position, numbers(row.right_slots), row.picked, row.length, row.best)


def save_run(tx: Transaction, place_id: int, user_id: int, run: Run) -> Run:
    values = {
        "user_id": user_id,
        "guild_id": place_id,
        "puzzle_id": run.puzzle_id,
        "deck": run.position.deck,
        "moves": listed(run.position.moves),
        "game_id": run.position.game_id,
        "right_slots": listed(run.right),
        "picked": run.picked,
        "length": run.length,
        "best": run.best,
    }
    write(tx, _SAVE_RUN, values)
    return run


def add_mistakes(tx: Transaction, game: SolitaireGame, moves: Collection[int], due_at: int) -> None:
    for move in moves:
        write(tx, _ADD_MISTAKE, {"game": game.id, "move": move, "due_at": due_at})


def due_mistake(tx: Transaction, user_id: int, now: int) -> Position | None:
    """The member's latest mistake that is due, unless its cards are in an open contest."""
    is_open = contests.c.phase == "playing"
    open_contest = sa.exists().where(contests.c.id == s.contest_id, is_open)
    query = (
        sa.select(s.deck, s.moves, m.game_id, m.move)
        .join_from(mistakes, solitaires, s.id == m.game_id)
        .where(m.user_id == user_id, m.due_at <= now, ~open_contest)
    )
    row = tx.execute(query.order_by(m.game_id.desc(), m.move).limit(1)).first()
    if row is None:
        return None
    return Position(row.deck, numbers(row.moves)[: row.move], row.game_id)


def _at(position: Position) -> sa.ColumnElement[bool]:
    return (m.game_id == position.game_id) & (m.move == len(position.moves))


def drop_mistake(tx: Transaction, position: Position) -> None:
    write(tx, mistakes.delete().where(_at(position)))


def put_off_mistake(tx: Transaction, position: Position, due_at: int) -> None:
    write(tx, mistakes.update().where(_at(position)).values(due_at=due_at))
