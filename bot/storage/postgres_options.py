"""An address's options, written for any driver, as the options that libpq takes."""

import os
import re
import ssl
from collections.abc import Mapping, Sequence

from bot.storage.refusals import BadDatabase

# A database that sleeps when idle takes several seconds to wake.
_DEFAULTS = {"connect_timeout": "10", "tcp_user_timeout": "10000"}
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")  # Weakest first.
_SSL_WORDS = {mode: mode for mode in _SSL_MODES} | {
    **dict.fromkeys(("true", "1", "on", "yes", "required", "no-verify"), "require"),
    **dict.fromkeys(("false", "0", "off", "no", "disabled"), "disable"),
    "preferred": "prefer",
    "strict": "verify-full",
    "verify-identity": "verify-full",
}
# From here on, names are spelt as `_plain` leaves them.
_SSL_OPTIONS = ("sslmode", "ssl", "tls", "usessl", "requiressl", "sslaccept")
_SCHEMA_OPTIONS = ("schema", "currentschema", "searchpath")
_SYNONYMS = {"username": "user", "database": "dbname", "sslca": "sslrootcert"}
_ASKS_FOR_NO_CHECK = (
    ("sslaccept", "accept_invalid_certs"),
    ("sslfactory", "org.postgresql.ssl.NonValidatingFactory"),
)
_NUMBER = ("[0-9]{1,9}", "a whole number")
_VALUES = {
    "port": ("[0-9]{1,5}(,[0-9]{1,5})*", "a port's number"),
    "connect_timeout": _NUMBER,
    "tcp_user_timeout": _NUMBER,
    "keepalives": _NUMBER,
    "keepalives_idle": _NUMBER,
    "keepalives_interval": _NUMBER,
    "keepalives_count": _NUMBER,
    "channel_binding": ("disable|prefer|require", "disable, prefer or require"),
    "gssencmode": ("disable|prefer|require", "disable, prefer or require"),
}


def translate(given: Mapping[str, Sequence[str]]) -> dict[str, str | Sequence[str]]:
    """Keep libpq's options, translate or drop the others, and never weaken the encryption."""
    known = _libpq_names() | _SYNONYMS
    options, hosts, modes, schema = dict(_DEFAULTS), [], [], "public"
    for name, values in given.items():
        plain = _plain(name)
        for value in values:
            if (plain, value) in _ASKS_FOR_NO_CHECK:
                continue
            if plain in _SSL_OPTIONS:
                modes.append(_ssl_mode(name, value))
            elif plain in _SCHEMA_OPTIONS:
                schema = value
            elif plain == "host":
                hosts.append(value)
            elif plain in known:
                options[known[plain]] = _checked(known[plain], value)
            else:
                _refuse_if_about_security(name, value)
    if modes:
        options["sslmode"] = max(modes, key=_SSL_MODES.index)
    if schema != "public":
        options["options"] = f"{options.get('options', '')} {_search_path(schema)}".strip()
    if _wants_system_certificates(options):
        # The driver's own OpenSSL may look for the system's certificates in the wrong place.
        options["sslrootcert"] = ssl.get_default_verify_paths().cafile or "system"
        options["sslmode"] = "verify-full"
    if len(hosts) > 1:
        return {**options, "host": hosts}
    if hosts:
        options["host"] = hosts[0]
    return {**options}


def _plain(name: str) -> str:
    return re.sub("[-_ ]", "", name.lower().removeprefix("amp;"))


def _libpq_names() -> dict[str, str]:
    from psycopg import pq  # A bot on SQLite is spared the driver.

    names = (option.keyword.decode() for option in pq.Conninfo.get_defaults())
    return {_plain(name): name for name in names}


def _ssl_mode(name: str, value: str) -> str:
    word = value.lower().replace("_", "-")
    if word not in _SSL_WORDS:
        raise BadDatabase(f"The option {name} takes one of {', '.join(_SSL_MODES)}.")
    return _SSL_WORDS[word]


def _checked(name: str, value: str) -> str:
    if name in _VALUES:
        pattern, description = _VALUES[name]
        if not re.fullmatch(pattern, value):
            raise BadDatabase(f"The option {name} takes {description}.")
    return value


def _refuse_if_about_security(name: str, value: str) -> None:
    if re.search("(?i)ssl|tls|cert|encrypt|verif|unauthori", name) or value in _SSL_MODES[3:]:
        shown = name if re.fullmatch(r"[A-Za-z_.-]{1,30}", name) else "with an odd name"
        raise BadDatabase(
            f"The option {shown} is unknown, and ignoring it could weaken the encryption. "
            "Replace it with sslmode=require, or sslmode=verify-full and sslrootcert=FILE."
        )


def _search_path(schemas: str) -> str:
    if not re.fullmatch(r"[\w-]+(,[\w-]+)*", schemas):
        raise BadDatabase("A schema's name may hold only letters, digits, - and _.")
    return "-csearch_path=" + ",".join(f'"{name}"' for name in schemas.split(","))


def _wants_system_certificates(options: Mapping[str, str]) -> bool:
    if "sslrootcert" in options:
        return options["sslrootcert"] == "system"
    if options.get("sslmode") != "verify-full" or "PGSSLROOTCERT" in os.environ:
        return False
    # libpq looks in these by itself. Unlike pathlib, os.path copes with a user who has no home.
    own_files = "~/.postgresql/root.crt", "~/AppData/Roaming/postgresql/root.crt"
    return not any(os.path.exists(os.path.expanduser(file)) for file in own_files)  # noqa: PTH110, PTH111
