import pytest

from bot.core.drawn_names import drawn_name, drawn_names
from bot.core.members import Member
from bot.render.canvas import width_of


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Marta🌸", "Marta"),
        ("★ Zoë", "Zoë"),
        ("𝓛𝓾𝓷𝓪", "Luna"),
        ("Dan’s", "Dan’s"),
        ("Nguyễn", "Nguyễn"),
        ("Ștefan", "Ștefan"),
        ("Γιώργος", "Γιώργος"),
        ("ダイスケ", "user.name"),
        ("ダイスケX", "user.name"),
        ("🌸", "user.name"),
    ],
)
def test_a_picture_has_a_name_for_everyone(name, drawn):
    assert drawn_name(Member(1, name, username="user.name")) == drawn


@pytest.mark.parametrize(
    "named",
    [
        [("Marta🌸", "marta1"), ("Marta★", "marta2"), ("marta1", "third")],
        [("Marta🌸", None), ("marta", None)],
        [("W" * 20 + "a", "w" * 30 + "a"), ("W" * 20 + "b", "w" * 30 + "b")],
    ],
)
def test_no_two_names_in_a_picture_are_the_same(named):
    members = [Member(100 * n, name, username=user) for n, (name, user) in enumerate(named, 1)]
    labels = drawn_names(members, 24, 184).values()
    assert len({label.casefold() for label in labels}) == len(members)
    assert all(label and width_of(label, 24) <= 184 for label in labels)
