"""The day's post, and what its buttons answer."""

from collections.abc import Sequence
from functools import partial

from bot.core.lists import Result, and_more, crowd_names, podium
from bot.core.markup import bold, lines, mention, small, table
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
from bot.features.daily import presses
from bot.features.daily.post_model import MOST_PINGS, PostSnapshot, Recap
from bot.features.records.model import Entry, Points
from bot.features.solitaire.widgets import covered_picture
from bot.language import Language, language_for
from bot.render.names import points_name

_MOST_RUNNERS_UP = 4


def message(lang: Language, found: PostSnapshot) -> Screen:
    """As it is posted, it pings a month's champions and those who asked."""
    play = [Button(lang.say_as("button", "Play"), presses.PlayDaily(), Style.GREEN)]
    recap = found.recap
    if recap is None:
        return Screen([_today(lang, found), play])
    champions = [entry.member.id for entry in recap.champions][:MOST_PINGS]
    reminded = [user_id for user_id in found.reminded if user_id not in champions]
    reminded = reminded[: MOST_PINGS - len(champions)]
    past = [*_crowning(lang, recap), *_day(lang, recap), lines(*recap.upcoming)]
    parts: list[Part] = [
        *past,
        Divider() if any(past) else "",
        lines(_today(lang, found), _reminders(reminded)),
        play,
        [Button(lang.say_as("button", "Remind me daily"), presses.RemindMe())],
    ]
    pings = Pings([*champions, *reminded] if found.card.message_id is None else [])
    return Screen(parts, GOLD if champions else GREEN, pings=pings)


def _today(lang: Language, found: PostSnapshot) -> str:
    entries = found.ranking.entries
    return lines(
        "### " + lang.say("Daily deal, {day}", day=lang.day(found.card.day)),
        *score_lines(lang, entries, found.ranking.namesakes),
        *and_more(lang, found.ranking.size - len(entries)),
        small(lang.say("Same cards for all, one try each.")),
    )


def _crowning(lang: Language, found: Recap) -> list[Part]:
    champions = found.champions
    if not champions:
        return []
    # Translators: {month} is like "December 2026".
    heading = lang.plural(
        "Champion of {month}", "Champions of {month}", len(champions), month=lang.month(found.day)
    )
    mentions = [mention(entry.member.id) for entry in champions[:MOST_PINGS]]
    winners = ", ".join(mentions + and_more(lang, len(champions) - MOST_PINGS))
    runners_up = found.season[len(champions) :]
    results = [Result(entry.rank, entry.member, _total(entry)) for entry in found.season]
    text = lines(
        f"### {heading}",
        f"👑 {winners} · {bold(points_name(lang, _total(champions[0])))}",
        *score_lines(lang, runners_up[:_MOST_RUNNERS_UP], found.namesakes),
        *map(small, and_more(lang, len(runners_up) - _MOST_RUNNERS_UP)),
    )
    return [text, podium(lang, heading, results)]


def _day(lang: Language, found: Recap) -> list[Part]:
    """A month's last day leaves the picture to its champion."""
    if not found.podium.entries:
        return []
    facts = [lang.plural("{count} player", "{count} players", found.podium.size)]
    if found.par is not None:
        facts.insert(0, lang.say("Par was **{par}**", par=found.par))
    streak = lang.plural(
        "🔥 Server streak: {count} day", "🔥 Server streak: {count} days", found.streak
    )
    heading = "### " + lang.say("Recap of {day}", day=lang.day(found.day))
    board = found.best_board
    return [
        lines(heading, *score_lines(lang, found.podium.entries, found.namesakes)),
        covered_picture(lang, board, found.best_streak) if board and not found.season else "",
        lines(small(" · ".join(facts)), *_month(lang, found), streak if found.streak > 1 else ""),
    ]


def _month(lang: Language, found: Recap) -> list[str]:
    named, rows = crowd_names(found.namesakes), []
    if found.leaders:
        leaders = ", ".join(named[entry.member.id] for entry in found.leaders)
        rows.append("👑 " + lang.say("Leading the month: {names}", names=leaders))
    if climb := found.climb:
        facts = {"name": named[climb.member.id], "places": climb.by, "rank": climb.rank}
        rows.append("📈 " + lang.say("{name} climbs {places} to rank {rank}.", **facts))
    return rows


def _reminders(user_ids: list[int]) -> str:
    mentions = " ".join(map(mention, user_ids))
    return small(f"🔔 {mentions}") if user_ids else ""


def score_lines(lang: Language, entries: Sequence[Entry], namesakes: Sequence[Member]) -> list[str]:
    named = crowd_names([*namesakes, *(entry.member for entry in entries)])
    return table([(e.rank, lang.number(_total(e)), named[e.member.id]) for e in entries])


def _total(entry: Entry) -> int:
    assert isinstance(entry.result, Points)
    return entry.result.total


def reminding(lang: Language) -> Screen:
    text = lang.say(
        "I'll mention you in each day's post, until you go a week without a daily deal."
    )
    stop = Button(lang.say_as("button", "Stop reminding me"), presses.StopReminding())
    return Screen([text, [stop]], GREY)


def not_reminding(lang: Language) -> Screen:
    return note(lang.say("I won't remind you any more."))


def update(found: PostSnapshot) -> Update:
    build = partial(message, language_for(found.locale), found)
    version = Version(found.card.id, revision=found.card.revision)
    return Update(Frame(version, build), posts_itself=True)
