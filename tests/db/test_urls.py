import ssl
from contextlib import closing

import psycopg
import pytest

from bot import config
from bot.db import refusals, schema, urls
from bot.db.database import Database
from tests.support.postgres import free_port

DEFAULTS = {"connect_timeout": "10", "tcp_user_timeout": "10000", "keepalives_idle": "60"}


def connection(address):
    """What the driver is given."""
    url = urls.parse(address)
    _, arguments = url.get_dialect()().create_connect_args(url)
    return {name: str(value) for name, value in arguments.items() if name != "context"}


@pytest.fixture(autouse=True)
def at_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("PGSSLROOTCERT", raising=False)


@pytest.mark.parametrize(
    ("address", "path"),
    [
        ("bot.db", "bot.db"),
        ("my games/100%25?.sqlite3", "my games/100%25?.sqlite3"),
        ("~/bot.db", "home/bot.db"),
        ("file:/data/prod.db", "/data/prod.db"),
        ("file:///data/my%20games.db", "/data/my games.db"),
        ("file:./dev.db?connection_limit=1", "dev.db"),
        ("sqlite:bot.db", "bot.db"),
        ("sqlite:/data/bot.db", "/data/bot.db"),
        ("sqlite://bot.db", "bot.db"),
        ("sqlite:///data/games", "data/games"),
        ("sqlite+aiosqlite:////data/bot.db", "/data/bot.db"),
        ("sqlite:///file:bot.db?uri=true", "bot.db"),
        ("jdbc:sqlite:bot.db", "bot.db"),
    ],
)
def test_a_file_is_found_by_its_full_path(tmp_path, address, path):
    assert urls.parse(address).database == str(tmp_path / path)


def test_a_file_that_release_1_0_named_after_its_url_stays_in_use(tmp_path):
    (tmp_path / "sqlite:bot.db").touch()
    assert urls.parse("sqlite:bot.db").database == str(tmp_path / "sqlite:bot.db")


@pytest.mark.parametrize(
    "address",
    [
        "postgres://u:p%40s%2Fs@h:6543/d?sslmode=require&pgbouncer=true",
        "postgresql+asyncpg://u:p%40s/s@h:6543/d?ssl=require",
        "psql 'postgresql://u:p%40s%2Fs@h:6543/d?sslmode=require'",
        "psql 'postgresql://u:p%40s%2Fs@h:6543/d?sslmode=require",
        'psql -d "postgresql://u:p%40s%2Fs@h:6543/d?sslmode=require"',
        "PGPASSWORD=p@s/s PGSSLMODE=require psql -h h -p 6543 -U u d",
        "PGPASSWORD=p@s/s psql --host=h --port 6543 --username u 'dbname=d sslmode=require'",
        "jdbc:postgresql://h:6543/d?user=u&password=p@s/s&sslmode=require",
        "host=h\xa0port=6543\xa0dbname=d user=u password=p@s/s sslmode=require",
        "host=h port=6543 dbname=d user=u password=p@s/s sslmode=require",
    ],
)
def test_every_form_of_a_servers_address_means_the_same(address):
    url = urls.parse(address)
    assert connection(address) == {
        **{"host": "h", "port": "6543", "dbname": "d", "user": "u", "password": "p@s/s"},
        **{"sslmode": "require", **DEFAULTS},
    }
    assert "s/s" not in repr(url) and "s%2Fs" not in repr(url)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("connection_limit=1&schema=public&supa=base-pooler.x&plugin=x", {}),
        ("connect_timeout=30", {"connect_timeout": "30"}),
        ("channel_binding=require", {"channel_binding": "require"}),
        ("ssl=prefer", {"sslmode": "prefer"}),
        ("ssl=true", {"sslmode": "require"}),
        ("sslmode=no-verify", {"sslmode": "require"}),
        ("ssl-mode=REQUIRED", {"sslmode": "require"}),
        ("a=b&amp;sslmode=require", {"sslmode": "require"}),
        ("sslmode=require&ssl=false", {"sslmode": "require"}),
        ("sslmode=disable&ssl=true", {"sslmode": "require"}),
        ("sslaccept=strict&sslrootcert=ca", {"sslmode": "verify-full", "sslrootcert": "ca"}),
        ("schema=games", {"options": '-csearch_path="games"'}),
        ("host=/run/postgresql", {"host": "/run/postgresql"}),
        ("host=a:1&host=b:2", {"host": "a,b", "port": "1,2"}),
    ],
)
def test_other_drivers_options_are_translated_and_never_weakened(given, expected):
    assert connection(f"postgres://?{given}") == DEFAULTS | expected


@pytest.mark.parametrize(
    "address",
    [
        "host=db dbname=x password='a b'",
        r"connect_timeout=3 host = db password='it\'s'",
        "postgresql://u:p@one:5432,two:5433/d?target_session_attrs=read-write",
        "postgresql://[::1]:5432,two/d",
        "postgresql://%2Frun%2Fpostgresql/my%20games",
        "host=one,two port=1,2",
        "service=games",
    ],
)
@pytest.mark.parametrize("line", ["{}", '"{}"', "DATABASE_URL={}"])
def test_a_setting_that_psycopg_reads_means_what_it_does_to_psycopg(address, line, tmp_path):
    (tmp_path / ".env").write_text(f"DATABASE_URL={address}")
    expected = DEFAULTS | psycopg.conninfo.conninfo_to_dict(address)
    assert connection(config.database_url({"DATABASE_URL": line.format(address)})) == expected
    assert connection(config.database_url({})) == expected


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("postgres://a,b:1", {"host": "a,b", "port": "1,1"}),
        ("PGHOST=a PGDATABASE=d psql -h b", {"host": "b", "dbname": "d"}),
        ("postgres://a,b?host=c", {"host": "c", "port": ""}),
        ("host=a,b port=1", {"host": "a,b", "port": "1,1"}),
        ("postgres://me@corp:5% /?@h", {"user": "me@corp", "password": "5% /?", "host": "h"}),
    ],
)
def test_an_address_may_leave_the_obvious_unsaid(address, expected):
    assert connection(address) == DEFAULTS | expected


@pytest.mark.parametrize(
    "address",
    [
        "postgres://h/d?sslmode=verify-full",
        "postgres://h/d?sslrootcert=system",
        "jdbc:postgresql://h/d?ssl=true",
    ],
)
def test_a_certificate_is_checked_against_the_systems(address):
    query = urls.parse(address).query
    assert query["sslmode"] == "verify-full"
    assert query["sslrootcert"] == (ssl.get_default_verify_paths().cafile or "system")


@pytest.mark.parametrize(
    ("bad", "advice"),
    [
        ("hush", "not understood"),
        ("mysql://u:hush@h/d.db", "not understood"),
        ("libsql:hush.db", "not understood"),
        ("sqlite://", "in a file"),
        ("file:hush?mode=memory", "in a file"),
        ("sqlite://data/hush.db", "absolute or relative"),
        ("~hush-nobody/a.db", "nobody's home"),
        ("C:\new\\hush.db", "leave the quotes out"),
        ("postgres://u:a@hush@h/d", "%40"),
        ("postgres://u:Ab@hush/ef@h/d", "%40"),
        ("postgres://u:Ab@hush?e=f@h/d", "%40"),
        ("postgres://h:hush/d", "port must be"),
        ("postgres://:@:/", "host or port"),
        ("postgres://u:hush@a..b/d", "host is malformed"),
        ("postgres://u:hush@h:99999/d", "port must be"),
        ("postgres://u:[YOUR-PASSWORD]@h/d", "placeholder"),
        ("postgres://u:hush@h/d?port=1,2", "do not pair up"),
        ("postgres://u:hush@h/d?host=a,b&port=1,2,3", "do not pair up"),
        ("postgres://h/d?connect_timeout=hush", "whole number"),
        ("postgres://h/d?sslmode=hush", "verify-full"),
        ("postgres://h/d?slmode=require", "could weaken"),
        ("postgres://h/d?rejectUnauthorized=true", "could weaken"),
        ("psql --hush", "a flag other than"),
        ("psql 'a' 'hush' '", "open quote"),
        ("postgres://u:hush@[::1/d", "host or port"),
        ("host=h hush", "key=value"),
    ],
)
def test_a_bad_address_is_explained_without_repeating_it(bad, advice):
    with pytest.raises(refusals.BadDatabase, match=advice) as caught:
        urls.parse(bad)
    assert "hush" not in str(caught.value)


def test_the_server_gets_the_translated_options(postgres):
    address = postgres.new_database()
    with psycopg.connect(address) as connection:
        connection.execute("CREATE SCHEMA games")
    line = f"psql '{address}&schema=games&connection_limit=1&connect_timeout=30'"
    with closing(Database(line)) as database:
        schema.migrate(database)
        with database.transaction() as tx:
            assert tx.exec_driver_sql("SELECT count(*) FROM games.deals").scalar() == 0
            assert tx.connection.driver_connection.info.get_parameters()["connect_timeout"] == "30"


def test_the_second_of_two_hosts_is_used_when_the_first_is_down(postgres):
    address = postgres.new_database().replace("@", f"@127.0.0.1:{free_port()},")
    with closing(Database(address)) as database, database.transaction() as tx:
        assert tx.exec_driver_sql("SELECT inet_server_port()").scalar() == postgres.port


@pytest.mark.parametrize(
    "ending",
    [
        "?pgbouncer=true?sslmode=require",
        "?pgbouncer=true;sslmode=require",
        "?sslmode=require?connection_limit=1",
        "?ssl",
        "&sslmode=require",
        "?pool_timeout=&sslmode=require&",
    ],
)
def test_encryption_that_is_plainly_asked_for_is_required(ending):
    found = connection(f"postgres://u:p@h/d{ending}")
    assert (found["sslmode"], found["dbname"]) == ("require", "d")


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("sslmode:require", "sslmode"),
        ("sslmode", "sslmode"),
        ("sslmode=", "sslmode"),
        ("pgbouncer=true,sslmode=require", "pgbouncer"),
        ("application_name=bot sslmode=require", "application_name"),
    ],
)
def test_an_option_that_is_not_understood_is_refused_by_name(query, named):
    with pytest.raises(refusals.BadDatabase, match=f"The option {named} "):
        urls.parse(f"postgres://u:p@h/d?{query}")


def test_the_stricter_of_the_address_and_pgsslmode_counts(monkeypatch):
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    assert connection("postgres://u:p@h/d?sslmode=prefer")["sslmode"] == "verify-full"


@pytest.mark.parametrize(
    "address",
    ["postgres://u:<db_pass>@h/d", "postgres://u:p@<host>/d", "host=h password=<pw>", "<dir>/a.db"],
)
def test_a_placeholder_is_refused_wherever_it_is(address):
    with pytest.raises(refusals.BadDatabase, match="placeholder"):
        urls.parse(address)


def test_no_folder_is_named_after_a_variable():
    with pytest.raises(refusals.BadDatabase, match=r"Write it as \$\{DATA_DIR\}"):
        urls.parse("sqlite:///$DATA_DIR/bot.db")
