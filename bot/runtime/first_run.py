"""`blackjack init`: from a token to a bot that can be invited."""

import getpass
import io
import os
import sys
from pathlib import Path

import discord
import webencodings
from discord.utils import MISSING
from dotenv.parser import parse_stream

from bot import config
from bot.chat.failures import TROUBLE, describe
from bot.chat.presence import PERMISSIONS
from bot.client import INTENTS, do_without_voice
from bot.config.sources import Sources
from bot.console.terminal import Failure
from bot.db.partial import written_whole
from bot.findings import Verdict
from bot.render import posters
from bot.runtime import application, doctor

_FILE, _TOKEN = Path(".env"), "DISCORD_TOKEN"


async def run(examine_database: doctor.ExamineDatabase) -> bool:
    """Returns whether the bot would work."""
    typed = _ask_for_token()
    settings = config.load({**os.environ, _TOKEN: typed} if typed else os.environ)
    do_without_voice()
    async with discord.Client(intents=INTENTS, proxy=settings.proxy) as client:
        login = await doctor.log_in(client, settings.token)
        if login.verdict is Verdict.FAILURE or not (client.application and client.user):
            raise Failure(f"{login.text} Nothing was written.")
        print(login.text)
        if typed:
            _store(settings.token)
        app = client.application
        await _offer_changes(app, client.user)
    if not await doctor.run(examine_database):
        return False
    link = discord.utils.oauth_url(app.id, permissions=PERMISSIONS)
    print(f"\nStart the bot with `blackjack`, and invite it with\n{link}")
    print("Then type /selftest in that server.")
    if not app.privacy_policy_url:
        print("Before others play, give the Developer Portal the address of a privacy policy.")
    return True


def _ask_for_token() -> str:
    """Empty if the one that is set already is to be used."""
    sources = Sources(os.environ, _FILE)
    if os.getenv(_TOKEN) or f"{_TOKEN}_FILE" in sources:
        print(f"The token is set outside {_FILE}, so that one is used.")
        return ""
    if not sys.stdin.isatty():
        print("Reading the token from standard input. Paste it, and press Enter.", flush=True)
        return sys.stdin.readline().strip()
    print("The token is in the Discord Developer Portal, under Bot, then Reset Token.")
    keep = ", or press Enter to keep the present one" if _TOKEN in sources else ""
    try:
        return getpass.getpass(f"Paste it here{keep}. It will not be shown: ").strip()
    except EOFError:
        return ""


def _store(token: str) -> None:
    """Every other line of the file is kept."""
    present = Sources({}, _FILE).values.get(_TOKEN, token)
    if present != token and not _agrees(f"{_FILE} has another token. Replace it?"):
        raise Failure(f"{_FILE} was left as it is.")
    try:
        text = webencodings.decode(_FILE.read_bytes(), "utf-8")[0] if _FILE.exists() else ""
        lines = parse_stream(io.StringIO(text, newline=None))
        kept = "".join(line.original.string for line in lines if line.key != _TOKEN).strip()
        with written_whole(_FILE.resolve()) as partial:
            partial.write_text(f"{kept}\n{_TOKEN}={token}\n".lstrip(), encoding="utf-8")
    except OSError as error:
        raise Failure(f"Cannot write {_FILE} ({error.strerror}). Try another folder.") from None
    print(f"Wrote {_FILE}, which only you can read.")


async def _offer_changes(app: discord.AppInfo, user: discord.ClientUser) -> None:
    try:
        lacks_bot = application.install_link(app).verdict is not Verdict.OK
        if lacks_bot and _agrees("Its Add App button leaves out the bot. Correct that?"):
            # Discord replaces the settings of both kinds of install, so a user's are sent too.
            for_users = ["applications.commands"] if app.user_integration_config else MISSING
            await app.edit(
                guild_install_scopes=["applications.commands", "bot"],
                guild_install_permissions=PERMISSIONS,
                user_install_scopes=for_users,
            )
        if user.avatar is None and _agrees("It has no avatar. Give it an ace and a king?"):
            await user.edit(avatar=posters.avatar())
    except TROUBLE as error:
        print(f"Discord did not take that ({describe(error)}). Set it in the Developer Portal.")


def _agrees(question: str) -> bool:
    """No answer is no."""
    try:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        print()
        return False
