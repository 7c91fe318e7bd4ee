"""A server's settings, and the other things said to its admins."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.language import Language, language_for
from bot.model.duels import RuleSet
from bot.model.people import Member
from bot.model.places import Place, RecapProblem, SettingsSnapshot
from bot.screens.markup import countdown, lines, name, small
from bot.screens.scores import and_more
from bot.transport.screen import Screen, note

_MOST_UNRANKED = 40


def settings(lang: Language, found: SettingsSnapshot) -> Screen:
    place, calendar = found.place, found.place.calendar
    today = calendar.day_at(found.now)
    next_deal = calendar.end_of(today)
    changing = ""
    if any(day > today for day in calendar.fixed_ends):
        changing = small(
            lang.say("The day under way ends as it would have. Then the zone applies.")
        )
    text = lines(
        "### " + lang.say("Settings"),
        lang.say("**Time zone:** `{zone}`", zone=zone_label(calendar.zone, found.now)),
        lang.say(
            "**Next deal:** {time}, {when}", time=f"<t:{next_deal}:f>", when=countdown(next_deal)
        ),
        changing,
        *_recap(lang, place),
        _language(lang, place),
        _privacy(lang, place),
        _duel_rules(lang, place),
        _unranked(lang, found.unranked),
    )
    how = lang.say(
        "To change one, use `/settings` with its option. To limit the channels where I can be "
        "used, open **Server Settings › Integrations**."
    )
    return Screen([text, small(how)])


def zone_label(zone: str, now: int) -> str:
    """A zone with its time now. A name like Etc/GMT-2 has its sign reversed, so is not shown."""
    local = datetime.fromtimestamp(now, ZoneInfo(zone))
    if zone.startswith(("Etc/GMT+", "Etc/GMT-")):
        return f"UTC{local:%z}"[:-2] + f" ({local:%H:%M})"
    return f"{zone} ({local:%H:%M})"


def _recap(lang: Language, place: Place) -> list[str]:
    if place.recap_channel_id:
        channel = f"<#{place.recap_channel_id}>"
        state = lang.say("**Daily recap:** in {channel}, just after midnight", channel=channel)
    else:
        state = lang.say("**Daily recap:** off")
    if place.recap_problem is RecapProblem.CHANNEL_GONE:
        return [state, lang.say("⚠️ Its channel was deleted. Pick another with `recap_channel`.")]
    if place.recap_problem is RecapProblem.NOT_ALLOWED:
        fix = lang.say(
            "⚠️ I couldn't post the last one. Give me **View Channel** and **Send Messages** "
            "there, unlock it if it is a thread, or pick another. I try again every hour."
        )
        return [state, fix]
    return [state]


def _language(lang: Language, place: Place) -> str:
    if place.language:
        return lang.say(
            "**Shared messages:** {language}", language=language_for(place.language).name
        )
    return lang.say(
        "**Shared messages:** {language}, following the server",
        language=language_for(place.server_locale or "en").name,
    )


def _privacy(lang: Language, place: Place) -> str:
    if place.is_private:
        return lang.say("**Solitaire, stats and tables:** private unless asked")
    return lang.say("**Solitaire, stats and tables:** public unless asked")


def _duel_rules(lang: Language, place: Place) -> str:
    if place.duel_rules is RuleSet.CASINO:
        return lang.say("**Default duel:** Casino")
    return lang.say("**Default duel:** Classic")


def _unranked(lang: Language, members: list[Member]) -> str:
    if not members:
        return lang.say("**Unranked:** nobody")
    names = [name(member) for member in members[:_MOST_UNRANKED]]
    listed = ", ".join(names + and_more(lang, len(members) - _MOST_UNRANKED))
    return lang.say("**Unranked:** {names}", names=listed)


def recap_greeting(lang: Language) -> Screen:
    return note(lang.say("The results of each daily deal will be posted here."))


def unranked(lang: Language, member: Member, *, undo: bool, was_unranked: bool) -> Screen:
    if undo and not was_unranked:
        return note(
            lang.say("{name} is not unranked. `/settings` lists who is.", name=name(member))
        )
    if undo:
        return note(lang.say("{name} is back on this server's tables.", name=name(member)))
    return note(
        lang.say(
            "{name} is off every table, recap and season here, and can still play. "
            "To reverse it, use `/unrank` with `undo`.",
            name=name(member),
        )
    )
