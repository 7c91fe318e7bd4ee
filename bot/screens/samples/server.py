"""Samples of the recap and the settings."""

from bot.language import Language
from bot.model.people import Member
from bot.model.places import Place, SettingsSnapshot
from bot.model.rankings import (
    Entry,
    Points,
    Ranking,
)
from bot.model.recaps import Recap
from bot.screens import (
    recap,
    settings,
)
from bot.screens.samples.made_up import DAY, LATER
from bot.transport.screen import Screen


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    podium = [Entry(n, n, m, Points(54 - 3 * n, 1)) for n, m in enumerate(members[:3], 1)]
    champions = [Entry(1, 1, members[0], Points(1497, 22))]
    return {
        "Recap": recap.recap(lang, Recap(1, 1, lang.code, DAY, Ranking(podium, 34), 46, champions)),
        "Settings": settings.settings(lang, SettingsSnapshot(Place(1), members[1:], LATER)),
    }
