"""What each setting means, and which values it takes."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from yarl import URL

from bot.config.features import parse_extensions, parse_off
from bot.config.sources import BadSetting, Sources
from bot.findings import Host

TOKEN_FIX = (
    "In the Discord Developer Portal, open your application, choose Bot, then Reset Token. "
    "Give it to `blackjack init`, or put DISCORD_TOKEN=<that token> in your host's settings."
)
_TOKEN_SHAPE = re.compile(r"[\w-]{20,}\.[\w-]{5,}\.[\w-]{20,}")
_DISK_WIPERS = {
    "RAILWAY_ENVIRONMENT_ID": Host("Railway"),
    "RENDER": Host("Render", mounts_are_volumes=False),
    "FLY_APP_NAME": Host("Fly"),
    "DYNO": Host("A host that sets DYNO", mounts_are_volumes=False),  # Heroku and Dokku both do.
    "BLACKJACK_IMAGE": Host("Docker"),  # Our Dockerfile sets it.
}
_SWITCH = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}
_POSTGRES_URL = re.compile(r"(?i)(jdbc:)?postgres(ql)?(\+\w+)?://")
_POSTGRES_HOSTS = ("PGHOST", "POSTGRES_HOST")


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database_url: str = field(default="sqlite:///blackjack.db", repr=False)
    port: int | None = None
    metrics_port: int | None = None
    shard_count: int = 1
    shard_ids: tuple[int, ...] = (0,)
    proxy: str | None = field(default=None, repr=False)
    host: Host | None = None  # None if nothing says that the disk will be wiped.
    features_off: tuple[str, ...] = ()
    extensions: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def load(environ: Mapping[str, str] = os.environ, path: Path = Path(".env")) -> Settings:
    """All the settings, checked."""
    sources = Sources(environ, path)
    count = _number("SHARD_COUNT", sources.get("SHARD_COUNT", "1"), range(1, 10_001))
    port, metrics_port = _port(sources, "PORT"), _port(sources, "METRICS_PORT")
    if port and port == metrics_port:
        raise BadSetting("METRICS_PORT is the same as PORT. Give each its own.")
    return Settings(
        token=_token(sources),
        database_url=_database_url(sources),
        port=port,
        metrics_port=metrics_port,
        shard_count=count,
        shard_ids=_shard_ids(sources, count),
        proxy=_proxy(sources),
        host=_host(sources),
        features_off=parse_off(sources.get("FEATURES_OFF")),
        extensions=parse_extensions(sources.get("EXTENSIONS")),
        warnings=tuple(_warnings(sources)),
    )


def database_url(environ: Mapping[str, str] = os.environ, path: Path = Path(".env")) -> str:
    """That setting alone, for commands that need no token."""
    return _database_url(Sources(environ, path))


def export_postgres_variables(path: Path = Path(".env")) -> None:
    """PostgreSQL's driver reads PGSSLMODE and the like from the environment, and not from .env."""
    sources = Sources(os.environ, path)
    for name in sources.values:
        if re.fullmatch("PG[A-Z]+", name):
            os.environ[name] = sources.get(name)


def _database_url(sources: Sources) -> str:
    """SQLite is the default only where nothing suggests that another database was meant."""
    if address := sources.secret("DATABASE_URL"):
        return address
    meant = (
        name
        for name, value in sources.values.items()
        if name in _POSTGRES_HOSTS or _POSTGRES_URL.match(value)
    )
    if other := sources.misnamed("DATABASE_URL") or next(meant, None):
        raise BadSetting(
            f"DATABASE_URL is not set, but {other} is. Set DATABASE_URL to that database's "
            "address, or to blackjack.db to keep games in a SQLite file."
        )
    return Settings.database_url


def _host(sources: Sources) -> Host | None:
    is_persistent = _SWITCH.get(sources.get("DISK_IS_PERSISTENT", "false").lower())
    if is_persistent is None:
        raise BadSetting("DISK_IS_PERSISTENT takes true or false.")
    if is_persistent:
        return None
    return next((host for name, host in _DISK_WIPERS.items() if name in sources), None)


def _token(sources: Sources) -> str:
    token = re.sub(r"(?i)^bot(\s+|$)", "", sources.secret("DISCORD_TOKEN"))
    if not token:
        raise BadSetting(f"DISCORD_TOKEN is not set. {_missing_token_fix(sources)}")
    if not re.fullmatch(r"[!-~]+", token):
        raise BadSetting(f"DISCORD_TOKEN has a space or a stray character in it. {TOKEN_FIX}")
    return token


def _missing_token_fix(sources: Sources) -> str:
    path = sources.path
    if other := sources.misnamed("DISCORD_TOKEN"):
        return f"Rename {other} to DISCORD_TOKEN."
    if any(_TOKEN_SHAPE.fullmatch(line) for line in sources.bare_lines):
        return f"The token is alone on a line of {path}. Put DISCORD_TOKEN= in front of it."
    if (misnamed := path.with_name(f"{path.name}.txt")).is_file():
        return f"Rename {misnamed} to {path.name}."
    return f"{TOKEN_FIX} To play without one, run `blackjack demo`."


def _number(name: str, text: str, allowed: range) -> int:
    if not re.fullmatch("[0-9]{1,9}", text) or int(text) not in allowed:
        raise BadSetting(f"{name} takes whole numbers from {allowed[0]} to {allowed[-1]}.")
    return int(text)


def _port(sources: Sources, name: str) -> int | None:
    if text := sources.get(name):
        return _number(name, text, range(1, 65536))
    return None


def _shard_ids(sources: Sources, count: int) -> tuple[int, ...]:
    listed = sources.get("SHARD_IDS").replace(",", " ").split()
    if listed and "SHARD_COUNT" not in sources:
        raise BadSetting("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
    return tuple(sorted({_number("SHARD_IDS", n, range(count)) for n in listed} or range(count)))


def _proxy(sources: Sources) -> str | None:
    address = sources.get("https_proxy") or sources.get("HTTPS_PROXY")
    exempt = sources.get("no_proxy") or sources.get("NO_PROXY")
    if not address or proxy_bypass_environment("discord.com", {"no": exempt}):
        return None
    if "://" not in address:
        address = f"http://{address}"
    try:
        url = URL(address)
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host or url.path_qs != "/":
        raise BadSetting(
            "HTTPS_PROXY is not an HTTP proxy's address. Write http://host:port or "
            "http://user:password@host:port, or set NO_PROXY=discord.com to connect directly."
        )
    return address


def _warnings(sources: Sources) -> Iterator[str]:
    for name in "DISK_IS_PERSISTENT", "METRICS_PORT", "SHARD_COUNT", "SHARD_IDS":
        if other := sources.misnamed(name):
            yield f"{other} is ignored. If it is meant for the bot, rename it to {name}."
