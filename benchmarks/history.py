"""Filling a database with past games, a tenth of them in the benchmark's server."""

from contextlib import closing
from datetime import UTC, datetime

from bot.storage import schema
from bot.storage.database import Database
from tests.support.games import DECK
from tests.support.payloads import GUILD_ID

REGULAR = 1  # This member has a twentieth of the server's games.
MOVES = " ".join(map(str, range(1, 17)))


def fill(address, games):
    """In that server 70% are daily games, by 1,000 members a day; 20% are free; 10% are duels."""
    with closing(Database(address)) as database:
        schema.migrate(database)
        with database.transaction() as tx:
            for statement in _statements(games, is_sqlite=bool(database.file)):
                tx.exec_driver_sql(statement if database.file else statement.replace("%", "%%"))
        if not database.file:  # PostgreSQL does this by itself within a minute or so.
            with database.transaction() as tx:
                tx.exec_driver_sql("ANALYZE")


def _statements(games, is_sqlite):
    today, each = datetime.now(UTC).date(), games // 10
    # Row n is game k of its server, so each server's rows are spread over the whole table.
    rows = f"""
        WITH RECURSIVE numbers(n) AS (
            SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < {games - 1}
        ),
        games AS (SELECT n + 1 AS id, n / 10 AS k, {GUILD_ID} + n % 10 AS guild FROM numbers)"""
    day = f"date('{today}', -(k / 1000) || ' days')" if is_sqlite else f"DATE '{today}' - k / 1000"
    yield f"""
        INSERT INTO solitaires
            (id, guild_id, user_id, day, deck, moves, status, as_text, hinted, score, par)
        {rows}
        SELECT id, guild, CASE WHEN k >= {each * 85 // 100} THEN {REGULAR} ELSE 1 + k % 1000 END,
               CASE WHEN k < {each * 7 // 10} THEN {day} END, '{DECK}', '{MOVES}', 'finished',
               false, false, 15 + k * 7919 % 43, 44
        FROM games WHERE k < {each * 9 // 10}"""
    yield f"""
        INSERT INTO duels (id, guild_id, channel_id, player1, player2, rules, status, draws,
            actions, winner, deadline)
        {rows}
        SELECT id, guild, 1, 1 + k % 997, 1001 + k % 991, 'Classic', 'over', '9',
               'hit stand stand', 1 + k % 997, 0
        FROM games WHERE k >= {each * 9 // 10}"""
    yield """
        INSERT INTO records (guild_id, user_id, daily_games, daily_points, wins, losses)
        SELECT guild_id, member, sum(games), sum(points), sum(won), sum(lost) FROM (
            SELECT guild_id, user_id AS member, 1 AS games, score AS points, 0 AS won, 0 AS lost
            FROM solitaires WHERE day IS NOT NULL
            UNION ALL SELECT guild_id, player1, 0, 0, 1, 0 FROM duels
            UNION ALL SELECT guild_id, player2, 0, 0, 0, 1 FROM duels
        ) AS results GROUP BY guild_id, member"""
