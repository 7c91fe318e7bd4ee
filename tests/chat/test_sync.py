"""Registering the commands."""

import pytest

from bot.chat import sync
from bot.language import language_for


async def test_an_activitys_entry_point_is_kept_whole(stage, standin):
    standin.enable_activities()
    [launch] = [command for command in standin.registered if command["name"] == "launch"]
    ids = await sync.sync(stage.bot.tree)
    assert launch in standin.registered and len(standin.registered) == len(ids)


async def test_a_refused_field_is_named_in_the_log(stage, standin, complaints):
    stage.bot.tree.get_command("help").name = "Help Me"
    await sync.register(stage.bot.tree, {}, syncs=True)
    [line] = complaints.take()
    assert "code 50035" in line and "In command 'Help Me'" in line and "name:" in line


@pytest.mark.parametrize("length", [100, 101])
async def test_a_translation_that_is_too_long_is_dropped_and_named(
    stage, standin, monkeypatch, complaints, length
):
    english = stage.bot.tree.get_command("help").description
    monkeypatch.setitem(language_for("es")._translations._catalog, english, "ñ" * length)
    await sync.sync(stage.bot.tree)
    [command] = [command for command in standin.registered if command["name"] == "help"]
    assert ("es-ES" in command.get("description_localizations", {})) == (length == 100)
    assert [line[:5] for line in complaints.take() if english in line] == ["es.po"] * (length - 100)
