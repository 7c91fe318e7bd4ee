"""The settings' text, gathered from the file and the environment and tidied."""

import difflib
import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import webencodings
from dotenv.parser import Original, parse_stream
from dotenv.variables import Variable, parse_variables

from bot import findings

NAMES = (
    *("DISCORD_TOKEN", "DATABASE_URL", "DISK_IS_PERSISTENT", "PORT", "METRICS_PORT"),
    *("SHARD_COUNT", "SHARD_IDS", "HTTPS_PROXY", "NO_PROXY"),
    *("DISCORD_TOKEN_FILE", "DATABASE_URL_FILE", "FEATURES_OFF", "EXTENSIONS"),
)
_LARGEST_SECRET = 4096  # Bytes.
_NAMES_ELSEWHERE = {
    "DISCORD_TOKEN": ("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN", "DISCORD_KEY", "CLIENT_TOKEN"),
    "DATABASE_URL": ("DB_URL", "DB_URI", "DATABASE", "POSTGRES_URL", "POSTGRESQL_URL"),
}
_QUOTES = "\"'“”‘’`"
_ENDS_IN_A_QUOTATION = re.compile(r"""[\s=](['"])(\\.|(?!\1)[^\\])*\1$""")  # password='a b'
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")  # Web pages add these to what is copied.
_FOREIGN_REFERENCE = re.compile(r"\$\{.*\}|^(\$\(.*\)|\$\w+|%\w+%|\{\{.*\}\})$")


class BadSetting(Exception):
    """The message names the setting and the fix, and never holds a secret."""


class Sources:
    """The environment wins over the file, and a later line over an earlier, unless it is empty."""

    def __init__(self, environ: Mapping[str, str], path: Path) -> None:
        self.path = path
        self.bare_lines: list[str] = []
        self.values: dict[str, str] = {}  # As written, with references not yet filled in.
        self._unreadable: list[Original] = []
        for name, text in [*self._read_file(), *environ.items()]:
            if value := _tidy(name, text):
                self.values[name] = value

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def get(self, name: str, default: str = "") -> str:
        """A setting's text. What was plainly meant to be something else is refused."""
        if name not in self.values:
            self._refuse_unreadable_line(name)
            return default
        value = self._filled(name)
        if _FOREIGN_REFERENCE.search(value):
            raise BadSetting(
                f"{name} holds a reference to another variable, which nothing has filled in. "
                "Write it as ${NAME}, check the names on your host, or paste the value itself."
            )
        if re.fullmatch(r"<[\w -]+>", value):
            raise BadSetting(f"{name} holds a placeholder. Put the real value in its place.")
        if "\ufffd" in value:
            raise BadSetting(f"{name} has a character that is not UTF-8. Save it as UTF-8.")
        return value

    def secret(self, name: str) -> str:
        """A setting that may instead be in the file that NAME_FILE names."""
        pointer = f"{name}_FILE"
        if not (path := self.get(pointer)):
            return self.get(name)
        if name in self:
            raise BadSetting(f"{name} and {pointer} are both set. Remove one of them.")
        try:
            with Path(path).expanduser().open("rb") as stream:
                data = stream.read(_LARGEST_SECRET + 1)
        except OSError as error:  # The path is not repeated, since it may be the secret itself.
            raise BadSetting(
                f"{pointer} names a file that cannot be read ({error.strerror}). Check its path."
            ) from None
        value = _tidy(name, webencodings.decode(data, "utf-8")[0])
        if len(data) > _LARGEST_SECRET or len(value.splitlines()) != 1 or "\0" in value:
            raise BadSetting(f"{pointer} must name a UTF-8 file with one line: the value alone.")
        return value

    def misnamed(self, name: str) -> str | None:
        """The name under which a missing setting seems to have been given."""
        if name in self.values:
            return None
        for other in self.values:
            if other in NAMES:
                continue
            if other.upper() in _NAMES_ELSEWHERE.get(name, ()):
                return other
            if difflib.get_close_matches(other.upper(), [name], cutoff=0.9):
                return other
        return None

    def _filled(self, name: str, *outer: str) -> str:
        """A value with its ${NAME}s filled in. python-dotenv would make an unset one empty."""
        parts = []
        for atom in parse_variables(self.values[name]):
            if not isinstance(atom, Variable):
                parts.append(atom.resolve({}))
            elif atom.name in self.values and atom.name not in (name, *outer):
                parts.append(self._filled(atom.name, name, *outer))
            elif atom.default is not None:
                parts.append(atom.default)
            elif atom.name.isidentifier():
                raise BadSetting(
                    f"{name} refers to ${{{atom.name}}}, which is not set. "
                    f"Set {atom.name}, or write its value in that place."
                )
            else:
                parts.append(f"${{{atom.name}}}")  # Another program's syntax, which `get` refuses.
        return "".join(parts)

    def _read_file(self) -> Iterator[tuple[str, str]]:
        try:
            data = self.path.read_bytes() if self.path.is_file() else b""
        except PermissionError:
            raise BadSetting(findings.shut_out_of(self.path, "read")) from None
        except OSError as error:
            raise BadSetting(
                f"Cannot read {self.path} ({error.strerror}). Check its disk."
            ) from None
        text, encoding = webencodings.decode(data, "utf-8")
        # A shell's >> appends in its own encoding, and such a line would be lost in silence.
        if "\0" in text or (encoding.name != "utf-8" and re.search(rb"\w{4} *=", data)):
            raise BadSetting(f"{self.path} has lines in another encoding. Save it as UTF-8.")
        for line in parse_stream(io.StringIO(_INVISIBLE.sub("", text))):
            if line.error:
                self._unreadable.append(line.original)
            elif line.key and line.value is None:
                self.bare_lines.append(line.key)
                self._unreadable.append(line.original)
            elif line.key and line.value:
                yield line.key.removeprefix("$env:"), line.value

    def _refuse_unreadable_line(self, name: str) -> None:
        for text, first_line in self._unreadable:
            if found := re.search(rf"(?m)^[^#=\n]*\b{name}\b *[=: ] *\S", text):
                number = first_line + text.count("\n", 0, found.start())
                raise BadSetting(
                    f"{name} cannot be read on line {number} of {self.path}. "
                    f"Write it as {name}=value, and close any quotes on or above that line."
                )


def _tidy(name: str, text: str) -> str:
    """A host's dashboard and `docker --env-file` keep the quotes that python-dotenv removes."""
    value = _INVISIBLE.sub("", text).strip().lstrip(_QUOTES)
    while value.endswith(tuple(_QUOTES)) and not _ENDS_IN_A_QUOTATION.search(value):
        value = value[:-1]
    value = value.strip()
    if value.startswith(f"{name}="):  # A whole line was pasted where only its value belongs.
        return _tidy(name, value.removeprefix(f"{name}="))
    return value
