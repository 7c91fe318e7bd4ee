"""Each command alone, against a fake interaction that takes exactly one answer."""

import itertools
from types import SimpleNamespace

import discord
import pytest

from bot.client import Bot
from bot.service import Unavailable
from cogs.daily import DailyCog
from cogs.duel import DuelCog
from cogs.help import HelpCog
from cogs.privacy import PrivacyCog
from cogs.records import RecordsCog
from cogs.settings import SettingsCog
from cogs.solitaire import SolitaireCog
from tests.support.games import everything
from tests.support.messages import text_of

_ids = itertools.count(1)


class StrictInteraction:
    def __init__(self, permissions=None):
        self.id, self.guild_id, self.channel_id = next(_ids), 5, 6
        self.user, self.data, self.message = SimpleNamespace(id=7), {"name": "test"}, None
        self.created_at = discord.utils.utcnow()
        self.app_permissions = discord.Permissions.none()
        self.permissions = discord.Permissions.all() if permissions is None else permissions
        self.response, self._answers = self, []

    def is_done(self):
        return bool(self._answers)

    async def send_message(self, *, view, files, ephemeral, allowed_mentions):
        assert view.is_finished() and not files and not allowed_mentions.everyone
        self._answers.append(SimpleNamespace(text=text_of(view.to_components()), private=ephemeral))
        return SimpleNamespace(message_id=next(_ids))

    @property
    def answer(self):
        (answer,) = self._answers
        return answer


@pytest.fixture
def run(sqlite_service, complaints):
    async def run(cog_class, name, interaction=None, **options):
        cog, interaction = cog_class(Bot(sqlite_service)), interaction or StrictInteraction()
        command = next(command for command in cog.get_app_commands() if command.name == name)
        await command.callback(cog, interaction, **options)
        return interaction.answer

    return run


STORING = [
    (SolitaireCog, "solitaire", False, "Place the"),
    (DailyCog, "daily", True, "Daily deal"),
    (RecordsCog, "leaderboard", False, "Today's deal"),
    (RecordsCog, "stats", False, "Stats for <@7>"),
    (SettingsCog, "settings", True, "Time zone"),
]
OTHERS = [(HelpCog, "help", True, "The duel"), (PrivacyCog, "forget-me", True, "Delete all")]


@pytest.mark.parametrize(("cog", "name", "private", "words"), STORING + OTHERS)
async def test_a_command_answers_once(run, cog, name, private, words):
    answer = await run(cog, name)
    assert answer.private == private and words in answer.text


@pytest.mark.parametrize(("cog", "name"), [row[:2] for row in STORING] + [(DuelCog, "duel")])
@pytest.mark.parametrize("error", [Unavailable("down"), ZeroDivisionError()])
async def test_a_failure_gets_one_private_answer_and_one_log_entry(
    run, sqlite_service, monkeypatch, complaints, cog, name, error
):
    async def fail(*_, **__):
        raise error

    monkeypatch.setattr(sqlite_service, "run", fail)
    answer = await run(cog, name)
    assert answer.private and "try again" in answer.text
    assert len(complaints.take()) == 1


async def test_the_settings_handler_checks_manage_server_itself(run, sqlite_service):
    member = StrictInteraction(discord.Permissions.none())
    answer = await run(SettingsCog, "settings", member, timezone="Asia/Tokyo")
    assert answer.private and "Manage Server" in answer.text
    assert not (await sqlite_service.run(everything))["guilds"]


def test_the_fake_fails_on_no_answer_or_two():
    interaction = StrictInteraction()
    for answers in [], [1, 2]:
        interaction._answers = answers
        with pytest.raises(ValueError, match="unpack"):
            _ = interaction.answer
