"""A message as plain data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from discord import ButtonStyle

GREEN, GOLD, GREY = 0x1F8B58, 0xFCCC40, 0x80848E


class Button(NamedTuple):
    label: str
    id: str | None = None  # A button with no id is disabled.
    style: ButtonStyle = ButtonStyle.secondary


@dataclass(frozen=True)
class Picture:
    """Drawn only if it can be sent; otherwise the text from `instead` is shown, if any."""

    draw: Callable[[], bytes]
    alt: str
    instead: Callable[[], str] = str


class Rule:
    """A dividing line."""


Part = str | Picture | Rule | list[Button]


@dataclass(frozen=True)
class Screen:
    parts: Sequence[Part]
    accent: int = GREEN
    as_text: bool = False


def note(text: str) -> Screen:
    return Screen([text], GREY)


def mention(user_id: int) -> str:
    """Discord draws the name itself, so no name can break a layout."""
    return f"<@{user_id}>"


def code(text: str) -> str:
    return f"```\n{text}\n```"
