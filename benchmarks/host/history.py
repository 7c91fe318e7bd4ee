"""Filling a database with past games, a tenth of them in the benchmark's server."""

from contextlib import closing
from datetime import UTC, datetime

import psycopg
import sqlalchemy as sa

from bot.db import schema
from bot.db.database import Database
from tests.support.games import DECK
from tests.support.payloads import GUILD_ID

REGULAR = 10**18  # An id as long as Discord's. This member has a twentieth of the server's games.
RIVAL = REGULAR + 1000  # The guest of every face-off.
MOVES = " ".join(map(str, range(1, 17)))


def fill(address, games, revision=None):
    """In that server 70% are daily games, by 1,000 members a day; 20% are free; 10% are duels.

    From revision 0002, the games are assessed and their players have names. From 0003, they have
    won game nights, and a tenth of the free games are face-offs. No season is closed.
    """
    revision = revision or schema.revisions()[-1]
    with closing(Database(address)) as database:
        with database.transaction() as tx:
            schema.upgrade(tx, revision)
            if database.file:
                tx.exec_driver_sql("PRAGMA cache_size = -200000")
            for statement in _statements(games, bool(database.file), revision):
                tx.execute(sa.text(statement))
        if not database.file:  # PostgreSQL does this by itself within a minute or so.
            with psycopg.connect(address, autocommit=True) as connection:
                connection.execute("VACUUM ANALYZE")


def _statements(games, is_sqlite, revision):
    today, each = datetime.now(UTC).date(), games // 10
    # Row n is game k of its server, so each server's rows are spread over the whole table.
    rows = f"""
        WITH RECURSIVE numbers(n) AS (
            SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < {games - 1}
        ),
        games AS (SELECT n + 1 AS id, n / 10 AS k, {GUILD_ID} + n % 10 AS guild FROM numbers)"""
    day = f"date('{today}', -(k / 1000) || ' days')" if is_sqlite else f"DATE '{today}' - k / 1000"
    column, value = ("", "") if revision == "0001" else (", given_away", ", k % 9")
    if revision < "0004":
        column, value = f"{column}, as_text", f"{value}, false"
    yield f"""
        INSERT INTO solitaires
            (id, guild_id, user_id, day, deck, moves, status, hinted, score, par{column})
        {rows}
        SELECT id, guild, {REGULAR} + CASE WHEN k >= {each * 85 // 100} THEN 0 ELSE k % 1000 END,
               CASE WHEN k < {each * 7 // 10} THEN {day} END, '{DECK}', '{MOVES}', 'finished',
               false, 15 + k * 919 % 43, 44{value}
        FROM games WHERE k < {each * 9 // 10}"""
    yield f"""
        INSERT INTO duels (id, guild_id, channel_id, player1, player2, rules, status, draws,
            actions, winner, deadline)
        {rows}
        SELECT id, guild, 1, {REGULAR} + k % 997, {REGULAR} + 1000 + k % 991, 'Classic', 'over',
               '9', 'hit stand stand', {REGULAR} + k % 997, 0
        FROM games WHERE k >= {each * 9 // 10}"""
    yield """
        INSERT INTO records (guild_id, user_id, daily_games, daily_points, wins, losses)
        SELECT guild_id, member, sum(games), sum(points), sum(won), sum(lost) FROM (
            SELECT guild_id, user_id AS member, 1 AS games, score AS points, 0 AS won, 0 AS lost
            FROM solitaires WHERE day IS NOT NULL
            UNION ALL SELECT guild_id, player1, 0, 0, 1, 0 FROM duels
            UNION ALL SELECT guild_id, player2, 0, 0, 0, 1 FROM duels
        ) AS results GROUP BY guild_id, member"""
    if revision >= "0002":
        yield """
            INSERT INTO members (guild_id, user_id, name, locale)
            SELECT guild_id, user_id, 'Member ' || user_id, 'en-US' FROM records"""
        yield "INSERT INTO guilds (id) SELECT DISTINCT guild_id FROM records"
    if revision >= "0003":
        yield "UPDATE records SET night_wins = user_id % 7"
        yield """
            UPDATE solitaires SET mode = 'face-off', contest_id = id, round = 1
            WHERE day IS NULL AND id % 100 < 10"""
        yield f"""
            INSERT INTO contests (id, mode, guild_id, channel_id, host_id, guest_id, winner_id,
                locale, phase, deadline, rounds, minutes, round, deck, revision)
            SELECT id, mode, guild_id, 1, user_id, {RIVAL}, user_id,
                   'en-US', 'over', 0, 1, 0, 1, deck, 0
            FROM solitaires WHERE contest_id IS NOT NULL"""
        if revision >= "0005":
            yield """
                UPDATE solitaires SET ended_at = id, usual = 36,
                    mode = CASE WHEN day IS NULL THEN mode ELSE 'daily' END"""
            yield "UPDATE duels SET ended_at = id"
            yield "UPDATE contests SET ended_at = id"
        for seat in "host_id", "guest_id":
            yield f"""
                INSERT INTO entrants (contest_id, user_id, guild_id, joined_by, is_away)
                SELECT id, {seat}, guild_id, id, false FROM contests"""
