"""What an ordinary move asks of SQLite."""

import sqlite3

import pytest

from bot.db import database


@pytest.fixture
def compiled(monkeypatch):
    """The tables that SQLite looks up, which it does only while it compiles a statement."""
    tables, tune = [], database._tune_sqlite

    def note(action, table, *_):
        if action == sqlite3.SQLITE_READ:
            tables.append(table)
        return sqlite3.SQLITE_OK

    def tune_and_listen(connection, record):
        tune(connection, record)
        connection.set_authorizer(note)

    monkeypatch.setattr(database, "_tune_sqlite", tune_and_listen)
    return tables


async def test_a_solitaire_move_compiles_no_statement_again(compiled, stage):
    board = (await stage.command(1, "solitaire")).message
    for slot in "01", "02", "03":
        await stage.press(1, board, slot)
    assert "solitaires" in compiled
    compiled.clear()
    await stage.press(1, board, "04")
    assert compiled == []


async def test_a_duels_move_compiles_no_statement_again(compiled, stage):
    await stage.duel()
    for user_id in 1, 2:
        await stage.press(user_id, stage.private(user_id)[0], "Hit")
    assert "duels" in compiled
    compiled.clear()
    await stage.press(1, stage.private(1)[0], "Stand")
    assert compiled == []
