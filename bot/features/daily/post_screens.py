"""The day's post, and what its buttons answer."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.core.lists import Result, and_more, crowd_names, podium
from bot.core.markup import bold, lines, mention, small, table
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
from bot.features.records.model import Entry, Points, Ranking
from bot.language import Language, language_for

_MOST_RUNNERS_UP, _MOST_IN_FORM = 4, 2


def message(lang: Language, found: PostSnapshot) -> Screen:
    """As it is posted, it pings a month's champions and those who asked."""
    play = [Button(lang.say_as("button", "Play"), presses.PlayDaily(), Style.GREEN)]
    recap, named = found.recap, crowd_names(found.ranking.members)
    today = _scores(lang, found.ranking, named)
    heading = lines(
        "### " + lang.say("Daily deal, {day}", day=lang.day(found.card.day)),
        "" if today else small(lang.say("Same cards for all, one try each.")),
    )
    if recap is None:
        return Screen([heading, play, today])
    champions = [entry.member.id for entry in recap.champions][:MOST_PINGS]
    reminded = [user_id for user_id in found.reminded if user_id not in champions]
    reminded = reminded[: MOST_PINGS - len(champions)]
    past = [*_crowning(lang, recap, named), _yesterday(lang, recap, named)]
    parts: list[Part] = [
        heading,
        play,
        lines(today, *recap.upcoming),
        Divider() if any(past) else "",
        *past,
        [Button(lang.say_as("button", "Remind me daily"), presses.RemindMe())],
        _reminders(reminded),
    ]
    pings = Pings([*champions, *reminded] if found.card.message_id is None else [])
    return Screen(parts, GOLD if champions else GREEN, pings=pings)


def _scores(lang: Language, ranking: Ranking, named: Mapping[int, str]) -> str:
    rest = and_more(lang, ranking.size - len(ranking.entries))
    return lines(*_rows(lang, ranking.entries, named), *map(small, rest))


def _crowning(lang: Language, found: Recap, named: Mapping[int, str]) -> list[Part]:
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
        f"👑 {winners}",
        bold(month_points(lang, _total(champions[0]))),
        *_rows(lang, runners_up[:_MOST_RUNNERS_UP], named),
        *map(small, and_more(lang, len(runners_up) - _MOST_RUNNERS_UP)),
    )
    return [text, podium(lang, heading, results)]


def month_points(lang: Language, points: int) -> str:
    return lang.plural("{count} month point", "{count} month points", points)


def _yesterday(lang: Language, found: Recap, named: Mapping[int, str]) -> str:
    if not found.podium.entries:
        return ""
    heading = bold(lang.say("Recap of {day}", day=lang.day(found.day)))
    return lines(heading, *_rows(lang, found.podium.entries, named), _best_form(lang, found, named))


def _best_form(lang: Language, found: Recap, named: Mapping[int, str]) -> str:
    if not found.best_form:
        return ""
    names = [named[form.member.id] for form in found.best_form]
    listed = ", ".join(names[:_MOST_IN_FORM] + and_more(lang, len(names) - _MOST_IN_FORM))
    lead = lang.say("{lead} above their usual", lead=found.best_form[0].lead)
    return lines(f"📈 {bold(lang.say('Best form'))} · {listed}", small(lead))


def _reminders(user_ids: list[int]) -> str:
    mentions = " ".join(map(mention, user_ids))
    return small(f"🔔 {mentions}") if user_ids else ""


def _rows(lang: Language, entries: Sequence[Entry], named: Mapping[int, str]) -> list[str]:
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
