from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.cli import main
from bot.core.store.places import note_use
from bot.db import files, refusals, schema
from bot.db.database import Database, lock
from bot.db.tables.columns import metadata
from bot.features.daily import service as daily
from tests.samples.made_up import PARTS
from tests.support.databases import migrated, overwrite, truncate
from tests.support.games import at, everything, visit
from tests.support.requests import configure


@pytest.fixture
def database(address):
    with closing(Database(address)) as database:
        yield database


def shape(tx):
    """Each table's columns with their defaults, and its indexes with their conditions."""
    found = sa.inspect(tx)
    return {
        table: (
            {
                c["name"]: (str(c["type"]), c["nullable"], c["default"])
                for c in found.get_columns(table)
            },
            sorted(
                (
                    i["name"],
                    i["column_names"],
                    i["unique"],
                    [*map(str, i["dialect_options"].values())],
                )
                for i in found.get_indexes(table)
            ),
        )
        for table in found.get_table_names()
    }


def test_the_migrations_build_the_same_tables_as_a_first_start(database):
    with pytest.raises(ZeroDivisionError), database.transaction() as tx:
        schema.upgrade(tx, schema.revisions()[-1])
        assert compare_metadata(MigrationContext.configure(tx), metadata) == []
        by_migrations = shape(tx)
        raise ZeroDivisionError  # Rolls back.
    schema.migrate(database)
    schema.migrate(database)
    with database.transaction() as tx:
        assert shape(tx) == by_migrations


@pytest.mark.parametrize(
    ("version", "table", "complaint"),
    [
        ("9999", "solitaires", "newer release"),
        ("ae1027a6acf", "users", "another application"),
        ("0001", "users", "another application"),
        ("9999", "users", "another application"),
        (None, "guilds", "another application"),
        (schema.revisions()[-1], "solitaires", "lost its table"),
    ],
)
def test_a_database_that_is_not_ours_is_refused_untouched(database, version, table, complaint):
    with database.transaction() as tx:
        tx.exec_driver_sql(f"CREATE TABLE {table} (id integer)")
        if version:
            tx.exec_driver_sql(f"CREATE TABLE alembic_version AS SELECT '{version}' AS version_num")
        before = sa.inspect(tx).get_table_names()
    with pytest.raises(refusals.BadDatabase, match=complaint):
        schema.migrate(database)
    with database.transaction() as tx:
        assert sa.inspect(tx).get_table_names() == before


def test_a_start_with_nothing_to_migrate_waits_for_no_writer(database, address):
    schema.migrate(database)
    with database.transaction() as tx, closing(Database(address)) as second:
        lock(tx, schema._LOCK)
        tx.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        schema.migrate(second)


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (file := tmp_path / "notes.db").write_text("my notes " * 100)
    with pytest.raises(refusals.BadDatabase, match="not a database"):
        schema.migrate(Database(str(file)))
    assert file.read_text() == "my notes " * 100


@pytest.mark.parametrize("size_read_whole", [1 << 30, 0], ids=["small", "large"])
@pytest.mark.parametrize("damage", [overwrite, truncate])
def test_a_damaged_file_is_refused(tmp_path, monkeypatch, damage, size_read_whole):
    monkeypatch.setattr(files, "_QUICK_TO_READ", size_read_whole)
    file = migrated(tmp_path / "games.db")
    files.check_sound(file, thorough=False)
    damage(file)
    with pytest.raises(refusals.BadDatabase, match=r"is damaged.*blackjack restore"):
        schema.migrate(Database(str(file)))


def test_a_file_that_sqlite_will_not_write_is_refused(tmp_path):
    file = migrated(tmp_path / "games.db")
    with file.open("rb+") as stream:  # Permissions would not stop root, and this header does.
        stream.seek(18)
        stream.write(b"\3")
    with pytest.raises(refusals.BadDatabase, match="is read-only"):
        schema.migrate(Database(str(file)))


def test_nothing_outlives_a_transaction_on_a_few_connections(postgres):
    """This is what a transaction pooler requires."""
    leftovers = (
        "SELECT (SELECT count(*) FROM pg_prepared_statements), current_setting('lock_timeout'), "
        "(SELECT count(*) FROM pg_locks WHERE locktype = 'advisory')"
    )
    with closing(Database(postgres.new_database())) as database:
        schema.migrate(database)
        for user in range(1, 12):
            with database.transaction() as tx:
                PARTS.attach_to(tx)
                daily.start(tx, visit(user))
        with database.transaction(snapshot=True) as tx:
            assert tx.exec_driver_sql(leftovers).one() == (0, "0", 0)

        def backend(_):
            with database.transaction() as tx:
                return tx.exec_driver_sql("SELECT pg_backend_pid(), pg_sleep(0.02)").scalar()

        with ThreadPoolExecutor(20) as pool:
            assert len(set(pool.map(backend, range(20)))) <= 5


def test_copy_db_goes_there_and_back_and_refuses_a_used_target(tmp_path, postgres, capsys):
    places = [f"{tmp_path}/a.db", postgres.new_database(), f"sqlite:///{tmp_path}/b.db"]
    with closing(Database(places[0])) as database:
        schema.migrate(database)
        with database.transaction() as tx:
            admin = visit(2**61, at("2026-03-01"), is_manager=True)
            note_use(tx, admin)
            PARTS.attach_to(tx)
            daily.start(tx, admin, as_text=True)
            configure(tx, admin.now, timezone="Asia/Tokyo", recap_channel_id=4)
            original = everything(tx)
    assert main(["copy-db", *places[:2]]) == main(["copy-db", *places[1:]]) == 0
    assert main(["copy-db", *places[:2]]) == 1
    assert "already holds data" in capsys.readouterr().err
    for place in places[1:]:
        with closing(Database(place)) as database, database.transaction() as tx:
            assert everything(tx) == original


def test_copy_db_names_a_missing_source_and_creates_nothing(tmp_path, capsys):
    assert main(["copy-db", f"{tmp_path}/typo.db", f"{tmp_path}/new.db"]) == 1
    assert "no database at" in capsys.readouterr().err and not list(tmp_path.iterdir())
