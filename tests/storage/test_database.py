from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.cli import main
from bot.service import daily, servers
from bot.storage import schema, urls
from bot.storage.database import Database
from bot.storage.tables import metadata
from tests.support.games import at, everything


@pytest.fixture
def database(address):
    with closing(Database(address)) as database:
        yield database


def test_the_migrations_build_the_declared_tables(database):
    schema.migrate(database)
    schema.migrate(database)
    with database.transaction() as tx:
        assert compare_metadata(MigrationContext.configure(tx), metadata) == []


def test_a_newer_database_is_refused_untouched(database):
    with database.transaction() as tx:
        tx.exec_driver_sql("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    with pytest.raises(urls.BadDatabase, match="newer release"):
        schema.migrate(database)
    with database.transaction() as tx:
        assert sa.inspect(tx).get_table_names() == ["alembic_version"]


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (file := tmp_path / "notes.db").write_text("my notes " * 100)
    with pytest.raises(urls.BadDatabase, match="not a database"):
        schema.migrate(Database(str(file)))
    assert file.read_text() == "my notes " * 100


def test_a_hosts_address_keeps_its_options_and_password():
    url = urls.parse(
        "postgres://u:p%40ss@h:6543/d?sslmode=require&channel_binding=require&pgbouncer=true"
    )
    assert (url.drivername, url.password) == ("postgresql+psycopg", "p@ss")
    assert url.query == {"sslmode": "require", "channel_binding": "require"}


@pytest.mark.parametrize(
    "bad",
    ["hush", "mysql://u:hush@h/d", "postgres://u:a@hush@h/d", "postgres://h:hush/d", "sqlite://"],
)
def test_a_bad_address_is_refused_without_repeating_it(bad):
    with pytest.raises(urls.BadDatabase) as caught:
        urls.parse(bad)
    assert "hush" not in str(caught.value)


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
                daily.start(tx, user, 1, user, 0)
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
            daily.start(tx, 2**62, 1, 2**61, at("2026-03-01"), as_text=True)
            servers.configure(tx, 1, 0, timezone="Asia/Tokyo", recap_channel_id=4)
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
