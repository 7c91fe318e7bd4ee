"""The daily's public card. It shows scores, and never a playing card."""

from functools import partial

from bot.language import Language, language_for
from bot.model.daily_cards import CardSnapshot
from bot.screens.markup import lines, small
from bot.screens.presses import server as presses
from bot.screens.recap import score_lines
from bot.screens.scores import and_more
from bot.transport.screen import Button, Frame, Screen, Style, Update, Version


def update(found: CardSnapshot) -> Update:
    build = partial(daily_card, language_for(found.locale), found)
    version = Version(found.card.id, revision=found.card.revision)
    return Update(Frame(version, build), posts_itself=True)


def daily_card(lang: Language, found: CardSnapshot) -> Screen:
    entries = found.ranking.entries
    text = lines(
        "### " + lang.say("Daily deal, {day}", day=lang.day(found.card.day)),
        *score_lines(lang, entries, found.ranking.namesakes),
        *and_more(lang, found.ranking.size - len(entries)),
        small(lang.say("Same cards for all, one try each.")),
    )
    return Screen([text, [Button(lang.say_as("button", "Play"), presses.PlayDaily(), Style.GREEN)]])
