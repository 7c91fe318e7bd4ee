"""The daily recap, and what its buttons answer."""

from collections.abc import Sequence
from functools import partial

from bot.core.lists import and_more, crowd_names
from bot.core.markup import bold, countdown, lines, mention, small, table
from bot.core.members import Member
from bot.core.screen import (
    GOLD,
    GREEN,
    GREY,
    Button,
    Divider,
    Frame,
    Part,
    Pings,
    Screen,
    Style,
    Update,
    Version,
    note,
)
from bot.features.league import presses
from bot.features.league.post.model import MOST_PINGS, PostSnapshot, Recap
from bot.features.league.tables.model import Entry, Points
from bot.features.solitaire.screens.result import play_daily
from bot.language import Language, language_for
from bot.render.names import points_name

_MOST_RUNNERS_UP = 4


def recap(lang: Language, found: Recap) -> Screen:
    """It pings a month's champions, and those who asked."""
    champions = [entry.member.id for entry in found.champions][:MOST_PINGS]
    reminded = [user_id for user_id in found.reminded if user_id not in champions]
    reminded = reminded[: MOST_PINGS - len(champions)]
    parts: list[Part] = []
    for section in _crowning(lang, found), _day(lang, found):
        parts += [section, Divider()] if section else []
    parts += [
        _next_night(lang, found.next_night),
        _reminders(reminded),
        [Button(lang.say_as("button", "Remind me"), presses.RemindMe())],
        [play_daily(lang)],  # Last, so that a second tap misses the new board's slots.
    ]
    return Screen(parts, GOLD if champions else GREEN, pings=Pings([*champions, *reminded]))


def _crowning(lang: Language, found: Recap) -> str:
    champions = found.champions
    if not champions:
        return ""
    # Translators: {month} is like "December 2026".
    heading = lang.plural(
        "Champion of {month}", "Champions of {month}", len(champions), month=lang.month(found.day)
    )
    mentions = [mention(entry.member.id) for entry in champions[:MOST_PINGS]]
    winners = ", ".join(mentions + and_more(lang, len(champions) - MOST_PINGS))
    runners_up = found.season[len(champions) :]
    return lines(
        f"### {heading}",
        f"👑 {winners} · {bold(points_name(lang, _total(champions[0])))}",
        *score_lines(lang, runners_up[:_MOST_RUNNERS_UP], found.namesakes),
        *map(small, and_more(lang, len(runners_up) - _MOST_RUNNERS_UP)),
    )


def _day(lang: Language, found: Recap) -> str:
    if not found.podium.entries:
        return ""
    facts = [lang.plural("{count} player", "{count} players", found.podium.size)]
    if found.par is not None:
        facts.insert(0, lang.say("Par was **{par}**", par=found.par))
    streak = lang.plural(
        "🔥 Server streak: {count} day", "🔥 Server streak: {count} days", found.streak
    )
    return lines(
        "### " + lang.say("Recap of {day}", day=lang.day(found.day)),
        *score_lines(lang, found.podium.entries, found.namesakes),
        " · ".join(facts),
        streak if found.streak > 1 else "",
    )


def _next_night(lang: Language, start: int | None) -> str:
    # Translators: {when} is like "in 3 days".
    return lang.say("🎲 Game night {when}", when=countdown(start)) if start else ""


def _reminders(user_ids: list[int]) -> str:
    mentions = " ".join(map(mention, user_ids))
    return small(f"🔔 {mentions}") if user_ids else ""


def score_lines(lang: Language, entries: list[Entry], namesakes: Sequence[Member]) -> list[str]:
    named = crowd_names([*namesakes, *(entry.member for entry in entries)])
    return table([(e.rank, lang.number(_total(e)), named[e.member.id]) for e in entries])


def _total(entry: Entry) -> int:
    assert isinstance(entry.result, Points)
    return entry.result.total


def greeting(lang: Language) -> Screen:
    return note(lang.say("The results of each daily deal will be posted here."))


def reminding(lang: Language) -> Screen:
    text = lang.say("I'll mention you in each recap, until you go a week without a daily deal.")
    stop = Button(lang.say_as("button", "Stop reminding me"), presses.StopReminding())
    return Screen([text, [stop]], GREY)


def not_reminding(lang: Language) -> Screen:
    return note(lang.say("I won't remind you any more."))


def update(found: PostSnapshot) -> Update:
    build = partial(daily_card, language_for(found.locale), found)
    version = Version(found.card.id, revision=found.card.revision)
    return Update(Frame(version, build), posts_itself=True)


def daily_card(lang: Language, found: PostSnapshot) -> Screen:
    entries = found.ranking.entries
    text = lines(
        "### " + lang.say("Daily deal, {day}", day=lang.day(found.card.day)),
        *score_lines(lang, entries, found.ranking.namesakes),
        *and_more(lang, found.ranking.size - len(entries)),
        small(lang.say("Same cards for all, one try each.")),
    )
    return Screen([text, [Button(lang.say_as("button", "Play"), presses.PlayDaily(), Style.GREEN)]])
