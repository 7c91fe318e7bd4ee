"""One spelling for the many ways to type a name or an offset."""

import re
import unicodedata
from datetime import timedelta

# Unicode does not split these into a letter and an accent.
_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", ".": "", "'": "", "’": ""}
)
_SHORT_WORDS = {"saint": "st", "sankt": "st", "&": "and"}
_OFFSET = re.compile(r"(?:utc|gmt)?([-+−–])([0-9]{1,2})(?:[:.h]?(00|30|45)|[.,](5))?")


def plain(name: str) -> str:
    """The name in lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LETTERS)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(_SHORT_WORDS.get(word, word) for word in re.findall(r"[^\W_]+|&", bare))


def parse_offset(typed: str) -> timedelta | None:
    """The offset east of Greenwich in text such as `UTC+2`, `GMT-5` or `+5:30`."""
    match = _OFFSET.fullmatch("".join(typed.lower().split()))
    if match is None:
        return None
    sign, hours, minutes, half = match.groups()
    if half:
        minutes = "30"
    offset = timedelta(hours=int(hours), minutes=int(minutes or 0))
    return offset if sign == "+" else -offset


def offset_name(offset: timedelta) -> str:
    """The name under which the index lists an offset: its minutes, with a sign."""
    return f"{offset // timedelta(minutes=1):+}"
