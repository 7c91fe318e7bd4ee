"""The daily recap."""

from bot.language import Language
from bot.model.rankings import Period
from bot.model.recaps import Recap
from bot.screens.markup import lines
from bot.screens.rankings import champions_line, entry_line
from bot.screens.result import play_daily
from bot.transport.screen import GOLD, Screen


def recap(lang: Language, found: Recap) -> Screen:
    facts = [lang.plural("{count} player", "{count} players", found.podium.size)]
    if found.par is not None:
        facts.insert(0, lang.say("Par was **{par}**", par=found.par))
    day = lines(
        "### " + lang.say("Results of the daily deal, {day}", day=lang.day(found.day)),
        *(entry_line(lang, entry, Period.TODAY) for entry in found.podium.entries),
        " · ".join(facts),
    )
    crown = champions_line(lang, found.day, found.champions)
    return Screen([day, crown, [play_daily(lang)]], GOLD)
