from pathlib import Path

import pytest

from bot.config import BadSetting, Settings, database_url, load


@pytest.fixture
def env_file(tmp_path):
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN=a.b-c",
        "  DISCORD_TOKEN = a.b-c  ",
        "export DISCORD_TOKEN='a.b-c'",
        'DISCORD_TOKEN="Bot a.b-c" # mine',
        "DISCORD_TOKEN=Bot a.b-c",
    ],
)
def test_a_file_works_as_people_save_it(env_file, line, encoding):
    env_file.write_bytes(f"{line}\r\n# café\r\nDATABASE_URL=\r\nPORT=\r\n".encode(encoding))
    assert load({}, env_file) == Settings("a.b-c")


def test_the_environment_wins_unless_it_is_empty(env_file):
    env_file.write_text("DISCORD_TOKEN=file\nDATABASE_URL=postgres://u:a$b@h/d\n")
    settings = load({"DISCORD_TOKEN": " “outer” ", "DATABASE_URL": ""}, env_file)
    assert (settings.token, settings.database_url) == ("outer", "postgres://u:a$b@h/d")
    assert "outer" not in repr(settings) and "a$b" not in repr(settings)


def test_the_example_needs_only_a_token():
    example = Path(__file__).parents[1] / ".env.example"
    assert load({"DISCORD_TOKEN": "t"}, example) == Settings("t")
    with pytest.raises(BadSetting, match="DISCORD_TOKEN is not set"):
        load({}, example)


def test_a_file_that_notepad_misnamed_is_pointed_out(env_file):
    env_file.with_name(".env.txt").write_text("DISCORD_TOKEN=t")
    with pytest.raises(BadSetting, match=r"Rename .*\.env\.txt"):
        load({}, env_file)


def test_shards_default_to_all_of_the_count(env_file):
    settings = {"DISCORD_TOKEN": "t", "SHARD_COUNT": "3"}
    assert load(settings, env_file).shard_ids == (0, 1, 2)
    assert load(settings | {"SHARD_IDS": "2, 0"}, env_file).shard_ids == (0, 2)


@pytest.mark.parametrize(
    "bad",
    [
        {"DISCORD_TOKEN": "hush hush"},
        {"DISCORD_TOKEN": "hush\nhush"},
        {"DISCORD_TOKEN": "Bot "},
        {"PORT": "hush"},
        {"PORT": "70000"},
        {"METRICS_PORT": "hush"},
        {"METRICS_PORT": "80", "PORT": "80"},
        {"HTTPS_PROXY": "socks5://u:hush@proxy:1080"},
        {"HTTPS_PROXY": "http://u:hush/@proxy:3128"},
        {"DATABASE_URL": "hush\ufffd.db"},
        {"SHARD_COUNT": "0"},
        {"DISK_IS_PERSISTENT": "hush"},
        {"SHARD_IDS": "0"},
        {"SHARD_IDS": "2", "SHARD_COUNT": "2"},
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(env_file, bad):
    with pytest.raises(BadSetting, match=f"^{next(iter(bad))}") as caught:
        load({"DISCORD_TOKEN": "t"} | bad, env_file)
    assert "hush" not in str(caught.value)


EXAMPLE = (Path(__file__).parents[1] / ".env.example").read_bytes()
LINES = "DISCORD_TOKEN=a.b-c\r\nDATABASE_URL=Ċafé 上.db\r\n"


@pytest.mark.parametrize(
    "data",
    [
        LINES.encode() + EXAMPLE,
        ("\ufeff" + LINES).encode("utf-16-be"),
        EXAMPLE + LINES.encode("utf-8-sig"),
        LINES.replace("\r\n", "\r").encode(),
        "$env:DISCORD_TOKEN = 'a.b-c\u200b'\nDATABASE_URL=DATABASE_URL='Ċafé 上.db'".encode(),
    ],
    ids=range(5),
)
def test_lines_count_wherever_and_however_they_were_added(env_file, data):
    env_file.write_bytes(data)
    assert load({}, env_file) == Settings("a.b-c", "Ċafé 上.db")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("TOKEN=hush", "Rename TOKEN to DISCORD_TOKEN"),
        ("discord_token=hush", "Rename discord_token to"),
        ("DISCORD_TOKN=hush", "Rename DISCORD_TOKN to"),
        (f"DISCORD_TOKEN=\n{'hush' * 6}.abcdef.{'hush' * 9}", "alone on a line"),
        ("# Mine\n\nDISCORD_TOKEN: hush", "DISCORD_TOKEN cannot be read on line 3"),
        ("set DISCORD_TOKEN=hush", "DISCORD_TOKEN cannot be read on line 1"),
        ("DISCORD_TOKEN=t\nDATABASE_URL='hush.db", "DATABASE_URL cannot be read on line 2"),
        ("DISCORD_TOKEN=t\nDATABASE_URL=${{Postgres.DATABASE_URL}}", "DATABASE_URL holds a ref"),
        ("DISCORD_TOKEN=t\nDATABASE_URL=postgres://u:hush@${{db.HOST}}/d", "holds a reference"),
        ("DISCORD_TOKEN=$HUSH", "DISCORD_TOKEN holds a reference"),
        ("DISCORD_TOKEN=t\nDATABASE_URL=postgres://hush:${DB_PASS}@h/d", "DB_PASS., which is not"),
        ("DISCORD_TOKEN=${DISCORD_TOKEN}", "which is not set"),
        ("DISCORD_TOKEN=t\nDATABASE_URL=${DIR:?hush}/a.db", "holds a reference"),
        ("DISCORD_TOKEN=<your token>", "holds a placeholder"),
    ],
)
def test_a_mistake_is_named(env_file, text, advice):
    env_file.write_text(text)
    with pytest.raises(BadSetting, match=advice) as caught:
        load({}, env_file)
    assert "hush" not in str(caught.value).lower()


@pytest.mark.parametrize(
    "name", ["database_url", "DATABASE_URI", "POSTGRES_URL", "HEROKU_POSTGRESQL_RED_URL", "PGHOST"]
)
def test_a_database_under_another_name_never_falls_back_to_sqlite(env_file, name):
    settings = {"DISCORD_TOKEN": "t", name: "postgres://h/d"}
    for read in load, database_url:
        with pytest.raises(BadSetting, match=f"DATABASE_URL is not set, but {name} is"):
            read(settings, env_file)
    assert load(settings | {"DATABASE_URL": "a.db"}, env_file).database_url == "a.db"


@pytest.mark.parametrize(
    "data",
    [
        EXAMPLE + LINES.encode("utf-16"),
        EXAMPLE.rstrip() + LINES.encode("utf-16-le"),
        EXAMPLE.decode().encode("utf-16") + LINES.encode(),
    ],
    ids=range(3),
)
def test_a_file_that_mixes_encodings_is_refused(env_file, data):
    env_file.write_bytes(data)
    with pytest.raises(BadSetting, match="Save it as UTF-8"):
        load({"DISCORD_TOKEN": "t"}, env_file)


def test_references_are_filled_in_from_the_file_and_the_environment(env_file):
    env_file.write_text("DIR=${ROOT}/bot\nDATABASE_URL=${DIR}/${NAME:-games}$.db\nOTHER=${UNSET}")
    assert database_url({"ROOT": "/data"}, env_file) == "/data/bot/games$.db"


@pytest.mark.parametrize(
    ("settings", "proxy"),
    [
        ({"HTTPS_PROXY": "http://u:hush@proxy:3128"}, "http://u:hush@proxy:3128"),
        ({"https_proxy": "proxy:3128", "NO_PROXY": "localhost"}, "http://proxy:3128"),
        ({"HTTPS_PROXY": "socks5://proxy", "no_proxy": "localhost, .discord.com"}, None),
        ({"HTTPS_PROXY": "proxy:3128", "NO_PROXY": "*"}, None),
    ],
)
def test_the_proxy_is_read_as_other_programs_read_it(env_file, settings, proxy):
    loaded = load({"DISCORD_TOKEN": "t"} | settings, env_file)
    assert loaded.proxy == proxy and "hush" not in repr(loaded)
