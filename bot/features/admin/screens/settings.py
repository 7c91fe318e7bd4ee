"""A server's settings, each under its option's name, and the other things said to its admins."""

from bot.core.calendar import DAY
from bot.core.lists import and_more, crowd_names
from bot.core.markup import bold, countdown, lines, name, small
from bot.core.members import Member
from bot.core.places import Place
from bot.core.problems import Problem
from bot.core.screen import Button, Divider, Screen, Style, note
from bot.features.admin import presses
from bot.features.admin.model import SettingsSnapshot, Trouble
from bot.features.admin.screens import nights
from bot.features.admin.screens.problems import fix, stuck_game
from bot.features.admin.screens.zones import city_of, time_in
from bot.features.duel.screens.words import rules_name
from bot.language import Language, language_for

_MOST_UNRANKED = 40


def settings(lang: Language, found: SettingsSnapshot, trouble: Trouble) -> Screen:
    place, zone = found.place, found.place.calendar.zone
    the_daily = lines(
        _row("timezone", f"{city_of(zone)} ({time_in(zone, found.now)})"),
        *map(small, _coming_deals(lang, found)),
        *_recap(lang, found, trouble),
        *_daily_card(lang, place),
        *_champion_role(lang, found, trouble),
    )
    defaults = lines(
        _row("private", _switch(lang, place.is_private)),
        _row("language", language_for(place.locale or "en").name),
        "" if place.language else small(lang.say("It follows the server's.")),
        _row("duel_rules", rules_name(lang, place.duel_rules)),
        _row("first_to", lang.plural("{count} hand", "{count} hands", place.first_to)),
    )
    commands = lines(*_night(lang, found, trouble), *_unranked(lang, found))
    how = lang.say(
        "To change one, use `/settings` with its option. To limit the channels where I can be "
        "used, open **Server Settings › Integrations**."
    )
    title = "### " + lang.say("Settings")
    offer = [] if has_recap(place, trouble) else [recap_here(lang)]
    groups = the_daily, Divider(), defaults, Divider(), commands, Divider()
    return Screen([title, stuck_game(lang, found), *groups, small(how), offer])


def has_recap(place: Place, trouble: Trouble) -> bool:
    return place.recap_channel_id is not None and trouble.recap is not Problem.CHANNEL_GONE


def recap_here(lang: Language) -> Button:
    return Button(lang.say_as("button", "Post a daily recap here"), presses.RecapHere(), Style.BLUE)


def _row(option: str, value: str) -> str:
    return f"`{option}` {bold(value)}"


def _switch(lang: Language, is_on: bool) -> str:
    return lang.say_as("setting", "on") if is_on else lang.say_as("setting", "off")


def _coming_deals(lang: Language, found: SettingsSnapshot) -> list[str]:
    """The next deal, and after a change of zone each later one until they come at midnight."""
    calendar = found.place.calendar
    today = calendar.day_at(found.now)
    later = sorted(end for day, end in calendar.fixed_ends.items() if day > today)
    return [
        lang.say("Next deal: {time}", time=f"<t:{calendar.end_of(today)}:f>"),
        *(lang.say("Then: {time}", time=f"<t:{end}:f>") for end in later),
    ]


def _recap(lang: Language, found: SettingsSnapshot, trouble: Trouble) -> list[str]:
    place = found.place
    if trouble.recap is Problem.CHANNEL_GONE:
        gone = lang.say("⚠️ Its channel was deleted. Pick another with `recap_channel`.")
        return [_row("recap_channel", _switch(lang, False)), gone]
    if place.recap_channel_id is None:
        return [_row("recap_channel", _switch(lang, False))]
    due = place.calendar.closes_at(place.calendar.last_closed_day(found.now) + DAY)
    return [
        _row("recap_channel", f"<#{place.recap_channel_id}>"),
        fix(lang, trouble.recap, trouble.invite_link)
        or small(lang.say("Next recap: {time}", time=f"<t:{due}:f>")),
    ]


def _daily_card(lang: Language, place: Place) -> list[str]:
    is_held_back = place.wants_daily_card and place.is_private
    return [
        _row("daily_card", _switch(lang, place.has_daily_card)),
        small(lang.say("It is off while `private` is on.")) if is_held_back else "",
    ]


def _champion_role(lang: Language, found: SettingsSnapshot, trouble: Trouble) -> list[str]:
    role_id = found.champion_role_id
    return [
        _row("champion_role", f"<@&{role_id}>" if role_id else _switch(lang, False)),
        fix(lang, trouble.champion_role, trouble.roles_link),
    ]


def _night(lang: Language, found: SettingsSnapshot, trouble: Trouble) -> list[str]:
    night, start = found.night, found.next_night
    if night is None or start is None:
        return [_row("/game-night", _switch(lang, False))]
    return [
        _row("/game-night", f"<#{night.channel_id}>"),
        small(f"{nights.weekly(lang, night)} · {countdown(start)}"),
        nights.lobby_news(lang, found),
        fix(lang, trouble.night, trouble.invite_link),
    ]


def _unranked(lang: Language, found: SettingsSnapshot) -> list[str]:
    names = list(crowd_names(found.unranked[:_MOST_UNRANKED]).values())
    more = and_more(lang, len(found.unranked) - _MOST_UNRANKED)
    count = lang.plural("{count} member", "{count} members", len(found.unranked))
    return [
        _row("/unrank", count if names else lang.say_as("setting", "nobody")),
        small(", ".join(names + more)),
    ]


def unranked(lang: Language, member: Member, *, undo: bool, was_unranked: bool) -> Screen:
    if undo and not was_unranked:
        return note(
            lang.say("{name} is not unranked. `/settings` lists who is.", name=name(member))
        )
    if undo:
        back = lang.say(
            "{name} is ranked again, except in months and game nights that ended meanwhile.",
            name=name(member),
        )
        return note(back)
    return note(
        lang.say(
            "{name} is off every table, recap and season here, and can still play. "
            "`/unrank` with `undo` ranks them again, except in months and game nights "
            "that end meanwhile.",
            name=name(member),
        )
    )
