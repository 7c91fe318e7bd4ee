import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model.people import Member
from bot.screens import presses
from bot.screens.markup import name
from bot.transport.press import Press, split


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("@everyone", r"\@everyone"),
        ("[a](http://b.c)", r"\[a\]\(http\:\/\/b\.c\)"),
        ("<@1>", r"\<\@1\>"),
        ("# a\n> b", r"\# a\> b"),
        ("a\u202eb\x1b[0m", r"ab\[0m"),
        ("مرحبا", "\u2068مرحبا\u2069"),
        ("e" + "\u0301" * 9, "e\u0301\u0301"),
        ("玩家 🎉", "玩家 🎉"),
        ("\u3164\u200b", "<@7>"),
        (None, "<@7>"),
        ("x" * 32, "x" * 23 + "…"),
    ],
)
def test_a_name_is_inert_text(typed, shown):
    assert name(Member(7, typed)) == shown


@given(st.text(max_size=32))
def test_no_name_leaves_a_live_sign_or_a_control_character(typed):
    shown = name(Member(7, "a" + typed)).removeprefix("\u2068").removesuffix("\u2069")
    unescaped = re.sub(r"\\.", "", shown)
    assert not re.search(r"[!-/:-@\[-`{-~]", unescaped)
    assert not any(unicodedata.category(letter) in ("Cc", "Cf") for letter in shown)


def test_every_button_has_a_name_of_its_own_and_survives_the_wire():
    kinds = [
        kind
        for kind in vars(presses).values()
        if isinstance(kind, type) and Press in kind.__mro__[1:]
    ]
    assert len({kind.name for kind in kinds}) == len(kinds) > 40
    for kind in kinds:
        numbers = list(range(1, len(kind.__match_args__) + 1))
        assert split(kind.of(numbers).id) == (kind.name, numbers)
