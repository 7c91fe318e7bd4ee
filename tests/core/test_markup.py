import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.markup import name, names
from bot.core.members import Member
from bot.core.press import split

PERSIAN = "علی\u200cرضا"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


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
        ("\ufe0f\u200d", "<@7>"),
        ("  a \u00a0 b ", "a b"),
        ("a\u200db\u200c", "ab"),
        ("x" * 32, "x" * 32),
        (PERSIAN, f"\u2068{PERSIAN}\u2069"),
    ],
)
def test_a_name_is_inert_text(typed, shown):
    assert name(Member(7, typed)) == shown


@given(st.text(max_size=32))
def test_no_name_leaves_a_live_sign_or_a_control_character(typed):
    shown = name(Member(7, "a" + typed)).removeprefix("\u2068").removesuffix("\u2069")
    unescaped = re.sub(r"\\.", "", shown)
    assert not re.search(r"[!-/:-@\[-`{-~]", unescaped)
    unjoined = re.sub(r"(?<=\S)[\u200c\u200d](?=\S)", "", shown)
    assert not any(unicodedata.category(letter) in ("Cc", "Cf") for letter in unjoined)


@pytest.mark.parametrize(
    "whole",
    ["👩\u200d💻", "👩🏽\u200d💻", "🏳\ufe0f\u200d🌈", "🇧🇷", SCOTLAND, "e\u0301", "क्\u200dष"],
)
def test_an_emoji_or_a_letter_is_never_split(whole):
    assert name(Member(7, whole * 3), longest=3) == whole * 3
    assert name(Member(7, whole * 4), longest=3) == whole * 2 + "…"


@pytest.mark.parametrize(
    ("members", "shown"),
    [
        ({101: "Al", 202: "Bo"}, ["Al", "Bo"]),
        ({101: "Al", 202: "al\u200b", 303: "Bo"}, ["Al#01", "al#02", "Bo"]),
        ({142: "Al", 242: "Al"}, ["Al#142", "Al#242"]),
        (
            {101: "Alexandra the Great", 202: "Alexandra the Good"},
            ["Alexandra t…#01", "Alexandra t…#02"],
        ),
        ({101: None, 202: None}, ["<@101>", "<@202>"]),
    ],
)
def test_members_called_alike_are_told_apart(members, shown):
    listed = [Member(*member) for member in members.items()]
    named = names(listed + listed[:1], longest=12)
    assert [named[user_id] for user_id in members] == shown


def test_every_button_has_a_name_of_its_own_and_survives_the_wire(world):
    kinds = [kind for cog in world.env.bot.cogs.values() for kind, _ in cog.handlers()]
    assert len({kind.name for kind in kinds}) == len(kinds) > 40
    for kind in kinds:
        numbers = list(range(1, len(kind.__match_args__) + 1))
        assert split(kind.of(numbers).id) == (kind.name, numbers)
