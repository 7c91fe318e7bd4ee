"""From each release to today's schema, and with a real process of the release before running."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.storage.database import Database
from tests.support.databases import migrated, released
from tests.support.games import DECK, at, stored


def run(address, *statements):
    with closing(Database(address)) as database, database.transaction() as tx:
        results = [tx.execute(sa.text(statement)) for statement in statements]
        return [result.mappings().all() for result in results if result.returns_rows]


@pytest.mark.parametrize("release", ["1.0", "1.1", "1.2"])
def test_the_migration_keeps_every_value(release, address):
    with closing(Database(released(release, address))) as database, database.transaction() as tx:
        tables = set(sa.inspect(tx).get_table_names()) - {"alembic_version"}
    queries = [f"SELECT * FROM {table} ORDER BY 1, 2" for table in sorted(tables)]
    before = run(address, *queries)
    assert sum(map(bool, before)) >= 6
    for old_rows, new_rows in zip(before, run(migrated(address), *queries), strict=True):
        for old, new in zip(old_rows, new_rows, strict=True):
            assert dict(old).items() <= dict(new).items()


def test_the_migration_keeps_text_mode_and_rescues_servers_that_have_only_the_commands(address):
    game_id = (at("2026-03-02") - 1_420_070_400) * 1000 << 22
    games = [(game_id, 5, 21, "true"), (game_id + 1, 6, 22, "true"), (game_id + 2, 7, 22, "false")]
    run(
        released("1.0", address),
        "INSERT INTO solitaires (id, guild_id, user_id, as_text, deck, moves, status, hinted)"
        " VALUES "
        + ", ".join(f"({i}, {g}, {u}, {t}, '{DECK}', '', 'quit', false)" for i, g, u, t in games),
        f"INSERT INTO guilds (id, left_at) VALUES (5, {at('2026-03-01')}), (6, {at('2026-03-03')})",
    )
    after = stored(migrated(address))
    assert [player["user_id"] for player in after["players"] if player["as_text"]] == [21]
    places = {place["id"]: (place["has_bot"], bool(place["left_at"])) for place in after["guilds"]}
    assert [places[number] for number in (5, 6, 7)] == [
        (False, False),
        (True, True),
        (False, False),
    ]
