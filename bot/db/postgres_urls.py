"""PostgreSQL's address. psycopg reads it, and this adds the spellings of other programs."""

import getopt
import os
import re
import shlex
import ssl
from collections.abc import Iterable, Iterator
from urllib.parse import unquote, unquote_plus

import sqlalchemy as sa

from bot.db.refusals import BadDatabase

_Options = dict[str, str]
_SCHEME = re.compile(r"(?i)(?P<jdbc>jdbc:)?postgres(?:ql)?(?:\+\w+)?://")
# Unlike libpq, other drivers allow a bare / or % in the password, and options of their own.
_URL = re.compile(
    r"(?s)(?:(?P<user>[^:/]*)(?::(?P<password>[^@]*))?@)?(?P<hosts>[^/?@]*)(?<!:)"
    r"(?:/(?P<dbname>.*?))?(?:(?:\?|[&;#](?=\w+=))(?P<query>.*))?"
)
_OPTION_WITH_AT = re.compile(r"[?&](?:user|password|host|options|application_name|ssl\w+)=[^&]*")
_COMMAND = re.compile(r"(?s)(?:\$ )?((?:PG[A-Z]+=\S+\s+)*)psql\s(.*)")
_FLAGS = {"-h": "host", "-p": "port", "-U": "username", "-d": "dbname"}
_PAIRS = re.compile(r"(\w+\s*=.*\s)?(host|hostaddr|dbname|user|port|password|sslmode|service)\s*=")
_USUAL = "Write postgres://user:password@host/name."
_ESCAPING = "In a password, write @ as %40, / as %2F, ? as %3F, # as %23 and % as %25."

# A database that sleeps takes seconds to wake, and a router may silently drop a quiet connection.
_DEFAULTS = {"connect_timeout": "10", "tcp_user_timeout": "10000", "keepalives_idle": "60"}
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")  # Weakest first.
_SSL_WORDS = {
    **dict.fromkeys(("true", "1", "on", "yes", "required", "no-verify"), "require"),
    **dict.fromkeys(("false", "0", "off", "no", "disabled"), "disable"),
    **dict.fromkeys(("strict", "verify-identity"), "verify-full"),
    "preferred": "prefer",
}
_NO_CHECK = ("accept_invalid_certs", "org.postgresql.ssl.NonValidatingFactory")
_SYNONYMS = {"username": "user", "database": "dbname", "sslca": "sslrootcert"}
_VALUES = {  # libpq checks these only as it connects, when a mistake looks like an outage.
    "connect_timeout|tcp_user_timeout|keepalives.*": (r"[0-9]{1,9}", "a whole number"),
    "channel_binding|gssencmode": ("disable|prefer|require", "disable, prefer or require"),
}


def parse(address: str) -> sa.URL | None:
    """The URL for our driver, or None if the address is not PostgreSQL's."""
    spaced = address.replace("\N{NO-BREAK SPACE}", " ")  # As copied from a web page.
    if _SCHEME.match(address):
        options = _from_text(address, {})
    elif command := _COMMAND.fullmatch(spaced):
        options = _from_command(*command.groups())
    elif _PAIRS.match(spaced):
        options = _from_text(spaced, {})
    else:
        return None
    options = _DEFAULTS | options | _servers(options) | _certificates(options)
    password = options.pop("password", None)  # In its own field, it is masked when shown.
    return sa.URL.create("postgresql+psycopg", password=password, query=options)


def _from_text(text: str, flags: _Options) -> _Options:
    if scheme := _SCHEME.match(text):
        base, query = _from_url(text[scheme.end() :], is_jdbc=bool(scheme["jdbc"]))
    elif "=" in text:
        base, query = {}, [*_read(text, f"The key=value pairs are malformed. {_USUAL}").items()]
    else:
        base, query = {"dbname": text} if text else {}, []
    return base | _translate([pair for pair in flags.items() if pair[0] not in dict(query)] + query)


def _read(conninfo: str, complaint: str) -> _Options:
    import psycopg  # A bot on SQLite is spared the driver.

    try:
        return {name: str(v) for name, v in psycopg.conninfo.conninfo_to_dict(conninfo).items()}
    except (psycopg.Error, UnicodeError):  # Its own message may quote the password.
        raise BadDatabase(complaint) from None


def _from_url(text: str, *, is_jdbc: bool) -> tuple[_Options, list[tuple[str, str]]]:
    text = _OPTION_WITH_AT.sub(lambda option: option[0].replace("@", "%40"), text)
    complaint = f"The address's host or port is missing or malformed. {_ESCAPING}"
    if not (url := _URL.fullmatch(text)) or text.partition(":")[2].count("@") > 1:
        raise BadDatabase(complaint)
    query = list(_query_options(url["query"] or ""))
    # To Java's driver, and to no other, ssl=true alone also asks for the certificate's check.
    if is_jdbc and ("ssl", "true") in query and not {"sslmode", "sslfactory"} & {*dict(query)}:
        query.append(("sslmode", "verify-full"))
    login = {name: unquote(url[name]) for name in ("user", "password", "dbname") if url[name]}
    return login | _read(f"postgresql://{url['hosts']}", complaint), query


def _query_options(query: str) -> Iterator[tuple[str, str]]:
    """People join options with ? and ; as well as &, so those separate too, except in a secret."""
    for piece in query.replace("&amp;", "&").split("&"):
        is_secret = piece.partition("=")[0].endswith("password")
        for option in filter(None, [piece] if is_secret else re.split("[?;#]", piece)):
            name, equals, value = map(unquote_plus, option.partition("="))
            if not equals and name.lower() in ("ssl", "tls"):
                yield name, "true"
            elif not equals or not re.fullmatch(r"[\w. -]+", name):
                raise BadDatabase(
                    f"The option {_shown(name)} is malformed. Write it as name=value."
                )
            elif value or _is_about_encryption(name):
                yield name, value


def _is_about_encryption(text: str) -> bool:
    return bool(re.search("(?i)ssl|tls|cert|encrypt|verif|unauthori", text))


def _shown(name: str) -> str:
    """Anything but a plain word may be part of a password."""
    word = re.match(r"[A-Za-z_.-]{1,30}(?=$|[: ])", name)
    return word[0] if word else "with an odd name"


def _from_command(variables: str, arguments: str) -> _Options:
    arguments = re.sub(r"""(?:^|\s)(['"])[^'"]+$""", r"\g<0>\1", arguments)  # Copied a bit short.
    try:
        long_flags = [f"{name}=" for name in _FLAGS.values()]
        flags, words = getopt.gnu_getopt(shlex.split(arguments), "h:p:U:d:wW", long_flags)
        given = dict(word.removeprefix("PG").split("=", 1) for word in shlex.split(variables))
    except (getopt.GetoptError, ValueError):
        raise BadDatabase(
            f"The psql command has an open quote, or a flag other than -h, -p, -U and -d. {_USUAL}"
        ) from None
    given = {name.lower().replace("database", "dbname"): value for name, value in given.items()}
    given |= {_FLAGS.get(flag, flag.lstrip("-")): value for flag, value in flags if value}
    given |= zip(("dbname", "username"), words, strict=False)
    return _from_text(given.pop("dbname", ""), given)


def _translate(given: Iterable[tuple[str, str]]) -> _Options:
    """Keep libpq's options, translate or drop the others, and never weaken the encryption."""
    from psycopg import pq

    names = [option.keyword.decode() for option in pq.Conninfo.get_defaults()]
    known = {name.replace("_", ""): name for name in names} | _SYNONYMS
    options: _Options = {}
    schemas = "public"
    if mode := os.environ.get("PGSSLMODE"):  # To libpq, any mode in the address would outrank it.
        given = [("PGSSLMODE", mode), *given]
    for name, value in given:
        plain = re.sub("[-_ ]", "", name.lower())
        if not plain.endswith("password") and re.search(r"(?i)\b(ssl|tls)\w* *[=:]", value):
            raise BadDatabase(
                f"The option {_shown(name)} has one about encryption in its value. "
                "Put & between options."
            )
        if plain in ("sslaccept", "sslfactory") and value in _NO_CHECK:
            continue
        if plain in ("sslmode", "pgsslmode", "ssl", "tls", "usessl", "requiressl", "sslaccept"):
            word = value.lower().replace("_", "-")
            if (mode := _SSL_WORDS.get(word, word)) not in _SSL_MODES:
                raise BadDatabase(f"The option {name} takes one of {', '.join(_SSL_MODES)}.")
            options["sslmode"] = max(mode, options.get("sslmode", mode), key=_SSL_MODES.index)
        elif plain in ("schema", "currentschema", "searchpath"):
            schemas = value
        elif plain == "host" and plain in options:
            options["host"] += f",{value}"
        elif plain in known:
            options[known[plain]] = value
        elif _is_about_encryption(name) or value in _SSL_MODES[3:]:
            raise BadDatabase(
                f"The option {_shown(name)} is unknown, and ignoring it could weaken the "
                "encryption. Replace it with sslmode=require, or sslmode=verify-full and "
                "sslrootcert=FILE."
            )
    for name, value in options.items():
        for kind, (pattern, description) in _VALUES.items():
            if re.fullmatch(kind, name) and not re.fullmatch(pattern, value):
                raise BadDatabase(f"The option {name} takes {description}.")
    if not re.fullmatch(r"[\w-]+(,[\w-]+)*", schemas):
        raise BadDatabase("A schema's name may hold only letters, digits, - and _.")
    if schemas != "public":
        path = ",".join(f'"{name}"' for name in schemas.split(","))
        options["options"] = f"{options.get('options', '')} -csearch_path={path}".strip()
    return options


def _servers(options: _Options) -> _Options:
    """The hosts, checked, and a port for each, which SQLAlchemy insists on."""
    hosts, ports = options.get("host", "").split(","), options.get("port", "").split(",")
    if not any(ports[:-1]):  # In a,b:5 the port is for both, as it is to SQLAlchemy.
        ports = ports[-1:]
    if len(ports) not in (1, len(hosts)):
        raise BadDatabase("The address's hosts and ports do not pair up. Give one of each.")
    ports *= len(hosts) // len(ports)
    for index, host in enumerate(hosts):
        if with_port := re.fullmatch(r"([\w.-]*):(\d*)", host):  # As in host=a:1&host=b:2.
            hosts[index], ports[index] = with_port.groups()
        if not re.fullmatch(r"/.*|([\w:%-]{1,63}(\.|$))*", hosts[index]):
            raise BadDatabase(f"The address's host is malformed. {_ESCAPING}")
        if not re.fullmatch("[0-9]{0,5}", port := ports[index]) or not 0 < int(port or 1) < 65536:
            raise BadDatabase(f"The address's port must be a number from 1 to 65535. {_ESCAPING}")
    servers = {"host": ",".join(hosts), "port": ",".join(ports)}
    return {name: value for name, value in servers.items() if value or name in options}


def _certificates(options: _Options) -> _Options:
    """Name the system's certificates, which the driver's own OpenSSL may fail to find."""
    # libpq looks in these by itself. Unlike pathlib, os.path copes with a user who has no home.
    own_files = "~/.postgresql/root.crt", "~/AppData/Roaming/postgresql/root.crt"
    has_own = any(os.path.exists(os.path.expanduser(file)) for file in own_files)  # noqa: PTH110, PTH111
    has_own = has_own or "sslrootcert" in options or "PGSSLROOTCERT" in os.environ
    is_needed = options.get("sslmode") == "verify-full" and not has_own
    if is_needed or options.get("sslrootcert") == "system":
        system = ssl.get_default_verify_paths().cafile or "system"
        return {"sslmode": "verify-full", "sslrootcert": system}
    return {}
