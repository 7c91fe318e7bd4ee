"""Database addresses as hosts and people write them."""

import re
from pathlib import Path
from urllib.parse import unquote

import sqlalchemy as sa

from bot.db import postgres_urls
from bot.db.refusals import BadDatabase

__all__ = ["BadDatabase", "parse"]

_SUFFIXES = (".db", ".sqlite", ".sqlite3")
_FILE_URL = re.compile(r"(?is)(?:jdbc:)?(?P<scheme>file|sqlite3?(?:\+\w+)?):(?P<rest>.*)")
_PLACEHOLDER = re.compile(  # A whole part of the address, such as <db_pass> or [YOUR-PASSWORD].
    r"""(?<![^:/@=\s'"])(<[\w -]+>|\{[\w -]+\}|\[[A-Za-z_ -]+\]|\*{4,})(?![^:/@?&\s'"])"""
)
_OTHER_SYNTAX = re.compile(r"(?i)[a-z][a-z0-9+]+:|.*://|[a-z_ ]+=")  # One letter is a drive.


def parse(address: str) -> sa.URL:
    """Accept PostgreSQL's address in any usual form, a SQLite URL, or a SQLite file's path."""
    if _PLACEHOLDER.search(address):
        raise BadDatabase("The address holds a placeholder. Put the real value in its place.")
    if url := postgres_urls.parse(address):
        return url
    if address.lower().endswith(_SUFFIXES) and _is_plain_path(address):
        return _file(address)
    if found := _FILE_URL.fullmatch(address):
        return _file(_path_in(found["scheme"].lower(), found["rest"]))
    raise BadDatabase(
        "The database address is not understood. Write postgres://user:password@host/name, "
        "or a file name that ends in .db. Only PostgreSQL and SQLite will do."
    )


def _is_plain_path(address: str) -> bool:
    if not _OTHER_SYNTAX.match(address):
        return True
    # Release 1.0 took `sqlite:bot.db` for a file's name, and that file may hold the games.
    try:
        return "://" not in address and Path(address).is_file()
    except OSError:
        return False


def _path_in(scheme: str, rest: str) -> str:
    path, _, options = rest.partition("?")
    if "mode=memory" in options:
        return ":memory:"
    if scheme == "file":
        path = re.sub(r"^//(localhost)?(?=/)", "", path)
        path = re.sub(r"^/(?=[A-Za-z]:)", "", path)
    elif path.startswith("///"):  # As in SQLAlchemy, an absolute path takes a fourth slash.
        path = path.removeprefix("///").removeprefix("file:")
        return unquote(path)
    if path.startswith("//"):
        path = path.removeprefix("//")
        if "/" in path and not path.startswith((".", "~")):
            raise BadDatabase(
                "After two slashes, the file's path could be absolute or relative. "
                "Write the path alone, such as /data/blackjack.db."
            )
    return unquote(path)


def _file(text: str) -> sa.URL:
    if text in ("", ":memory:"):
        raise BadDatabase("Games must be kept in a file. Name one, such as blackjack.db.")
    if re.search(r"[\x00-\x1f]", text):
        raise BadDatabase(
            "The file's path has a control character in it. "
            "Between double quotes a backslash makes one, so leave the quotes out."
        )
    if variable := re.search(r"(?:^|[/\\])[$%](\w+)%?[/\\]", text):
        name = variable[1]
        raise BadDatabase(f"The path names the variable {name}. Write it as ${{{name}}}.")
    try:
        path = Path(text).expanduser()
    except RuntimeError:
        raise BadDatabase("The ~ in the path is nobody's home. Write the full path.") from None
    return sa.URL.create("sqlite", database=str(path.absolute()))
