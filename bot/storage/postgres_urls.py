"""PostgreSQL's address, from a URL, a JDBC URL, a `psql` command or `key=value` pairs."""

import getopt
import re
import shlex
from contextlib import suppress

import sqlalchemy as sa

from bot.storage import postgres_options
from bot.storage.refusals import BadDatabase

_URL = re.compile(r"(?is)(?P<jdbc>jdbc:)?postgres(?:ql)?(?:\+\w+)?://(?P<rest>.*)")
_COMMAND = re.compile(r"(?:\$ )?(?P<command>(?:PG[A-Z]+=\S+\s+)*psql\s.*)", re.DOTALL)
_PAIRS = re.compile(r"(?:host|hostaddr|dbname|user|port|password|sslmode|service)\s*=")
_OPTION_WITH_AT = re.compile(r"[?&](?:user|password|host|options|application_name|ssl\w+)=[^&]*")
_FLAGS = {"-h": "host", "-p": "port", "-U": "username", "-d": "dbname"}
_ESCAPING = "In a password, write @ as %40, / as %2F, ? as %3F, # as %23 and % as %25."


def parse(address: str) -> sa.URL | None:
    """The URL for our driver, or None if the address is not PostgreSQL's."""
    if found := _COMMAND.fullmatch(address):
        url = _from_command(found["command"])
    elif _URL.fullmatch(address) or _PAIRS.match(address):
        url = _from_text(address)
    else:
        return None
    url = url.set(drivername="postgresql+psycopg")
    url = url.set(query=postgres_options.translate(url.normalized_query))
    url = _gather(url)
    _check(url)
    return url


def _from_text(text: str) -> sa.URL:
    if found := _URL.fullmatch(text):
        return _from_url(found["rest"], is_jdbc=bool(found["jdbc"]))
    if "=" not in text:
        return sa.URL.create("postgresql", database=text or None)

    import psycopg  # A bot on SQLite is spared the driver.

    try:
        pairs = psycopg.conninfo.conninfo_to_dict(text)
    except psycopg.Error:
        raise BadDatabase(
            "The key=value pairs are not PostgreSQL's. Write postgres://user:password@host/name."
        ) from None
    return sa.URL.create("postgresql", query={name: str(value) for name, value in pairs.items()})


def _from_url(rest: str, *, is_jdbc: bool) -> sa.URL:
    if re.search(r"(?i):[\[<{](your[-_ ])?(db[-_ ])?password[\]>}]@|:\*{4,}@", rest):
        raise BadDatabase("The address holds a placeholder. Put the real password in its place.")
    rest = _OPTION_WITH_AT.sub(lambda option: option[0].replace("@", "%40"), rest)
    if rest.partition(":")[2].count("@") > 1:
        raise BadDatabase(f"The address has more than one @, so its host is unclear. {_ESCAPING}")
    try:
        url = sa.make_url(f"postgresql://{rest}")
    except (sa.exc.ArgumentError, ValueError):
        raise BadDatabase(
            f"The address's host or port is missing or malformed. {_ESCAPING}"
        ) from None
    # To Java's driver, and to no other, ssl=true alone also asks for the certificate's check.
    if is_jdbc and url.query.get("ssl") == "true" and not {"sslmode", "sslfactory"} & {*url.query}:
        url = url.update_query_dict({"sslmode": "verify-full"})
    return url


def _from_command(command: str) -> sa.URL:
    words = _split(command)
    start = words.index("psql")
    options = {}
    for assignment in words[:start]:
        name, _, value = assignment.partition("=")
        options[name.removeprefix("PG").lower().replace("database", "dbname")] = value
    try:
        long_flags = [f"{name}=" for name in _FLAGS.values()]
        flags, arguments = getopt.gnu_getopt(words[start + 1 :], "h:p:U:d:wW", long_flags)
    except getopt.GetoptError:
        raise BadDatabase(
            "The psql command has a flag other than -h, -p, -U and -d. "
            "Write postgres://user:password@host/name."
        ) from None
    options |= {_FLAGS.get(flag, flag.lstrip("-")): value for flag, value in flags if value}
    options |= dict(zip(("dbname", "username"), arguments, strict=False))
    url = _from_text(options.pop("dbname", ""))
    return url.set(query={**options, **url.query})


def _split(command: str) -> list[str]:
    for closing_quote in "", "'", '"':  # Tidying a setting strips the quote at its end.
        with suppress(ValueError):
            words = shlex.split(command + closing_quote)
            if "psql" in words:
                return words
    raise BadDatabase("The psql command's quotes do not match. Paste only the address in it.")


def _gather(url: sa.URL) -> sa.URL:
    """Move what options say about the login to its own place, where a password is masked."""
    fields = {"user": "username", "password": "password", "dbname": "database"}
    given = {
        field: url.normalized_query[name][-1] for name, field in fields.items() if name in url.query
    }
    return url.set(**given).difference_update_query(fields)  # type: ignore[arg-type]


def _check(url: sa.URL) -> None:
    hosts = ",".join([url.host or "", *url.normalized_query.get("host", ())])
    for host in hosts.split(","):
        if not host.startswith(("/", "%2F")) and not _is_host(host):
            raise BadDatabase(f"The address's host is malformed. {_ESCAPING}")
    if url.port is not None and url.port not in range(1, 65536):
        raise BadDatabase("The address's port must be a number from 1 to 65535.")
    try:
        url.get_dialect()().create_connect_args(url)
    except (sa.exc.ArgumentError, ValueError):
        raise BadDatabase(
            "The address's hosts and ports do not pair up. Give one of each."
        ) from None


def _is_host(text: str) -> bool:
    try:
        text.encode("idna")
    except UnicodeError:
        return False
    return re.fullmatch(r"[\w.:%-]*", text) is not None
