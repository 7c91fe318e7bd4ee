import psycopg
import pytest

from bot.db import diagnosis
from bot.db.database import Unavailable
from bot.db.refusals import BadDatabase
from bot.db.tables.columns import metadata
from tests.support.databases import migrated, released


@pytest.fixture
def server(postgres):
    """A database that, like Supabase's, grants every new table to its web API."""
    address = postgres.new_database()
    with psycopg.connect(address, autocommit=True) as admin:
        admin.execute("CREATE ROLE anon; CREATE ROLE web; CREATE ROLE staff")
        admin.execute("CREATE ROLE api LOGIN IN ROLE anon")
        admin.execute("CREATE ROLE worker LOGIN PASSWORD 'w' IN ROLE staff")
        admin.execute("ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO anon, web, PUBLIC")
        yield address, admin
        admin.execute("DROP OWNED BY anon, web, staff; DROP ROLE api, worker, anon, web, staff")


def readable(admin, role):
    query = "SELECT has_table_privilege(%s, %s, 'SELECT')"
    tables = [*metadata.tables, "alembic_version"]
    return [table for table in tables if admin.execute(query, [role, table]).fetchone()[0]]


def test_new_tables_are_closed_to_strangers_and_others_are_left_alone(server):
    address, admin = server
    admin.execute("CREATE TABLE posts (id integer)")
    migrated(address)
    assert readable(admin, "anon") == readable(admin, "web") == []
    assert admin.execute("SELECT has_table_privilege('anon', 'posts', 'SELECT')").fetchone()[0]


def test_an_existing_install_is_closed_and_its_own_login_keeps_working(server):
    address, admin = server
    as_worker = f"{address}&user=worker&password=w"
    migrated(released("1.0", address))
    admin.execute("GRANT SELECT ON alembic_version TO staff")
    with pytest.raises(BadDatabase, match="may not read and write the table"):
        migrated(as_worker)
    admin.execute("GRANT ALL ON ALL TABLES IN SCHEMA public TO staff, anon")
    assert "open to anon." in list(diagnosis.examine(address, None))[-1].text
    migrated(address)
    assert readable(admin, "anon") == [] and "deals" in readable(admin, "worker")
    migrated(as_worker)


def test_a_user_who_cannot_write_is_told_why(server):
    address, _ = server
    with pytest.raises(BadDatabase, match="may not create tables"):
        migrated(f"{address}&schema=missing")
    with pytest.raises(Unavailable, match="read-only"):
        migrated(f"{address}&options=-cdefault_transaction_read_only%3Don")
