"""Members' names as the letters that a reader sees, so that none is cut in two."""

import re
import unicodedata
from functools import lru_cache

SHORTEST_NAME = 12  # Letters. Two such names and a score fit on a phone's line.
_INVISIBLE = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that draw nothing.
_JOINER, _HALF_SPACE = "\u200d", "\u200c"
_MOST_MARKS = 2  # A tower of accents would cover other lines.
_PIECE = re.compile(
    "\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f"  # A region's flag, such as Scotland's.
    "|[\U0001f1e6-\U0001f1ff]{2}"  # A country's flag.
    "|.[\U0001f3fb-\U0001f3ff]?",  # Anything else, with its skin tone.
    re.DOTALL,
)


def plain(name: str) -> str:
    """A name without what cannot be seen, such as escapes and changes of direction."""
    return "".join(letters_of(name))


def cut(name: str, longest: int) -> str:
    """The `plain` name, with an ellipsis if it has more letters than this."""
    letters = letters_of(name)
    if len(letters) <= longest:
        return "".join(letters)
    return "".join(letters[: longest - 1]).rstrip() + "…"


@lru_cache(20_000)
def looks(name: str) -> str:
    """Equal for names that differ only in case or decoration, or only after where a name is cut."""
    return unicodedata.normalize("NFKC", cut(name, SHORTEST_NAME)).casefold()


def letters_of(name: str) -> list[str]:
    """What can be seen of a name. Each letter has its accents, and each emoji all its parts."""
    if name.isascii() and name.isprintable():  # Most are, and a table may read a thousand.
        return list(" ".join(name.split()))
    letters: list[str] = []
    joiner, marks = "", 0
    for piece in _PIECE.findall(name):
        category = unicodedata.category(piece[0])
        last = letters[-1] if letters else " "
        if piece in (_JOINER, _HALF_SPACE):
            joiner = piece
            continue
        if category in _INVISIBLE or piece[0] in _BLANKS:
            continue
        if category in ("Mn", "Mc", "Me"):
            marks += category != "Mc"
            if last != " " and marks <= _MOST_MARKS:
                letters[-1] += joiner + piece
        elif category == "Zs":
            letters += [] if last == " " else [" "]
        elif joiner and not (last.isascii() or piece.isascii()):
            letters[-1] += joiner + piece
            marks = 0
        else:
            letters.append(piece)
            marks = 0
        joiner = ""
    return letters[:-1] if letters[-1:] == [" "] else letters
