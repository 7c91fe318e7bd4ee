"""Lines in and out: coloured on a terminal, plain in a pipe, always flushed."""

import io
import os
import sys
from enum import StrEnum

LONGEST_ANSWER = 200


class Failure(Exception):
    """The game cannot go on. The message gives the cause and the fix in one line."""


class Style(StrEnum):
    BOLD = "1"
    FAINT = "2"
    RED = "1;31"
    GREEN = "1;32"
    YELLOW = "33"


def paint(text: str, style: Style | None) -> str:
    wanted = sys.stdout.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"
    return f"\x1b[{style}m{text}\x1b[0m" if style and wanted else text


def printable(text: str) -> str:
    """Typed text made safe and short enough to print back."""
    return "".join(char if char.isprintable() else "?" for char in text[:40])


def say(text: str = "", style: Style | None = None) -> None:
    print(paint(text, style), flush=True)


def aside(text: str) -> None:
    """Help for a person at a terminal. A pipe gets only the game's own lines."""
    if sys.stdout.isatty():
        say(text, Style.FAINT)


def drop_early_typing() -> None:
    """Keys pressed before a turn must not play it. Piped moves are meant to, and stay."""
    if sys.platform != "win32" and sys.stdin.isatty():
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def prompt() -> None:
    print("> ", end="", flush=True)


def echo(answer: str) -> None:
    """Finish the prompt's line where no terminal has done so."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        say(printable(answer))


def ask() -> str:
    """Prompt for one line. Raises EOFError when input ends."""
    prompt()
    answer = input().strip()
    echo(answer)
    return answer


def read_unbuffered() -> str | None:
    """One line, or None at the end. It takes no lock, so a thread may be left waiting in it."""
    with io.FileIO(sys.stdin.fileno(), closefd=False) as stream:
        line = rest = stream.readline(LONGEST_ANSWER)
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_ANSWER)
    return line.decode("utf-8-sig", errors="replace").strip() if line else None


def tolerate_any_text() -> None:
    """Bytes that are not text become question marks instead of errors."""
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
