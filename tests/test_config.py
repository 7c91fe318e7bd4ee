from pathlib import Path

import pytest

from bot.config import BadSetting, Settings, load


@pytest.fixture
def env_file(tmp_path):
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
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
    env_file.write_text("DISCORD_TOKEN=file\nDATABASE_URL=postgres://u:${x}@h/d\n")
    settings = load({"DISCORD_TOKEN": " “outer” ", "DATABASE_URL": ""}, env_file)
    assert (settings.token, settings.database_url) == ("outer", "postgres://u:${x}@h/d")
    assert "outer" not in repr(settings) and "${x}" not in repr(settings)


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
        {"SHARD_COUNT": "0"},
        {"SHARD_IDS": "0"},
        {"SHARD_IDS": "2", "SHARD_COUNT": "2"},
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(env_file, bad):
    with pytest.raises(BadSetting, match=f"^{next(iter(bad))}") as caught:
        load({"DISCORD_TOKEN": "t"} | bad, env_file)
    assert "hush" not in str(caught.value)
