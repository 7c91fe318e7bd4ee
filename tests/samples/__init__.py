"""One of each kind of screen, from made-up games."""

from bot.core.members import Member
from bot.core.screen import Screen
from bot.language import Language
from tests.samples import challenges, cups, duels, learning, parties, records, server, solitaire
from tests.samples.made_up import ID

MODULES = (solitaire, learning, parties, challenges, duels, records, server, cups)
_NAMES = ("Hearts", "Spades", "Diamonds", "Clubs")


def samples(lang: Language, members: list[Member] | None = None) -> dict[str, Screen]:
    """By the name of each kind. There must be at least two `members`."""
    members = members or [Member(ID + n, name) for n, name in enumerate(_NAMES)]
    found: dict[str, Screen] = {}
    for module in MODULES:
        found |= module.samples(lang, members)
    return found
