"""Settings, from the environment and from a `.env` file in the current folder."""

import codecs
import io
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

TOKEN_FIX = (
    "In the Discord Developer Portal, open your application, choose Bot, then Reset Token. "
    "Put DISCORD_TOKEN=<that token> in a .env file in this folder, or in your host's settings."
)
_QUOTES = "\"'“”‘’"
_DISK_WIPERS = {
    "DYNO": "Heroku",
    "RAILWAY_ENVIRONMENT_ID": "Railway",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly",
    "DOKKU_APP_TYPE": "Dokku",
}


class BadSetting(Exception):
    """The message names the setting and the fix, and never holds a secret."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database_url: str = field(default="sqlite:///blackjack.db", repr=False)
    port: int | None = None
    shard_count: int = 1
    shard_ids: tuple[int, ...] = (0,)
    host: str | None = None  # A host that is known to wipe its disk.


def load(environ: Mapping[str, str] = os.environ, path: Path = Path(".env")) -> Settings:
    """The environment wins over the file. An empty value counts as not set."""
    values = {
        name: cleaned
        for source in (_read(path), environ)
        for name, value in source.items()
        if (cleaned := (value or "").strip().strip(_QUOTES).strip())
    }
    count = _number("SHARD_COUNT", values.get("SHARD_COUNT", "1"), range(1, 10_001))
    return Settings(
        token=_token(values.get("DISCORD_TOKEN", ""), path),
        database_url=values.get("DATABASE_URL", Settings.database_url),
        port=_number("PORT", values["PORT"], range(1, 65536)) if "PORT" in values else None,
        shard_count=count,
        shard_ids=_shard_ids(values, count),
        host=next((host for name, host in _DISK_WIPERS.items() if name in values), None),
    )


def _read(path: Path) -> dict[str, str | None]:
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise BadSetting(f"Cannot read {path} ({error.strerror}). Check its permissions.") from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    # Without interpolation, a $ in a password stays a $.
    return dotenv_values(stream=io.StringIO(data.decode(encoding, "replace")), interpolate=False)


def _token(text: str, path: Path) -> str:
    token = re.sub(r"(?i)^bot(\s+|$)", "", text)
    if not token:
        misnamed = path.with_name(f"{path.name}.txt")
        if misnamed.is_file():
            raise BadSetting(f"DISCORD_TOKEN is not set. Rename {misnamed} to {path.name}.")
        raise BadSetting(
            f"DISCORD_TOKEN is not set. {TOKEN_FIX} To play without one, run `blackjack demo`."
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise BadSetting(f"DISCORD_TOKEN has a space or a stray character in it. {TOKEN_FIX}")
    return token


def _number(name: str, text: str, allowed: range) -> int:
    if not re.fullmatch("[0-9]{1,9}", text) or int(text) not in allowed:
        raise BadSetting(f"{name} takes whole numbers from {allowed[0]} to {allowed[-1]}.")
    return int(text)


def _shard_ids(values: Mapping[str, str], count: int) -> tuple[int, ...]:
    listed = values.get("SHARD_IDS", "").replace(",", " ").split()
    if listed and "SHARD_COUNT" not in values:
        raise BadSetting("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
    return tuple(sorted({_number("SHARD_IDS", n, range(count)) for n in listed} or range(count)))
