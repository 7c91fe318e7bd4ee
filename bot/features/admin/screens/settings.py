"""The set-up panel, and the other things that are said to a server's admins."""

import zlib
from collections.abc import Mapping

from bot import language
from bot.core.lists import and_more, crowd_names
from bot.core.markup import bold, lines, name, small
from bot.core.members import Member
from bot.core.places import Place, RuleSet
from bot.core.press import UnknownButton
from bot.core.problems import Problem
from bot.core.screen import (
    GREY,
    Button,
    Divider,
    Field,
    Form,
    Menu,
    Part,
    Pick,
    Picker,
    Screen,
    Style,
    note,
)
from bot.features.admin import presses
from bot.features.admin.model import (
    SERVER_LANGUAGE,
    Changes,
    Panel,
    Setting,
    SettingsSnapshot,
    Trouble,
    UncheckedRole,
)
from bot.features.admin.presses import Choose, Option, Page
from bot.features.admin.screens import nights
from bot.features.admin.screens.problems import remarks, stuck_game
from bot.features.admin.screens.zones import city_of, time_in, zone_label
from bot.features.duel.screens.words import rules_name
from bot.features.league.post.model import due_at
from bot.language import Language

_MOST_UNRANKED = 40
_RULE_SETS, _FIRST_TO, _HOURS = list(RuleSet), range(1, 6), range(24)


def page(lang: Language, panel: Panel, shown: Page) -> Screen:
    if shown is Page.NIGHT:
        return nights.page(lang, panel)
    if panel.unchecked_role:
        return _role_question(lang, panel.unchecked_role)
    return _main(lang, panel) if shown is Page.MAIN else _more(lang, panel)


def _main(lang: Language, panel: Panel) -> Screen:
    found, place = panel.found, panel.found.place
    role_problem = remarks(lang, panel, Setting.ROLE)
    night = Button(lang.say_as("button", "Game night"), presses.ShowPage(Page.NIGHT))
    channel_id = panel.trouble.unless_deleted(place.recap_channel_id)
    parts: list[Part] = [
        lines("### " + lang.say("Settings"), stuck_game(lang, found)),
        *_zone(lang, panel),
        Divider(),
        lines(
            bold(lang.say("Daily channel")),
            _daily(lang, panel),
            remarks(lang, panel, Setting.DAILY),
        ),
        Picker(
            Pick.CHANNEL,
            presses.PickDailyChannel(),
            lang.say("Choose a channel"),
            channel_id,
            may_clear=True,
        ),
        _hours(lang, place) if channel_id else "",
        Divider(),
        lines(bold(lang.say("Game night")), nights.summary(lang, panel)),
        [night if found.night else nights.set_button(lang)],
        Divider(),
        lines(bold(lang.say("Champion role")), role_problem) if role_problem else "",
        [Button(lang.say_as("button", "More settings"), presses.ShowPage(Page.MORE))],
    ]
    return Screen(parts)


def _zone(lang: Language, panel: Panel) -> list[Part]:
    """After a change of zone, it lists each deal until they come at midnight."""
    calendar, now = panel.found.place.calendar, panel.found.now
    today = calendar.day_at(now)
    later = sorted(end for day, end in calendar.fixed_ends.items() if day > today)
    text = lines(
        bold(lang.say("Time zone")),
        f"{city_of(calendar.zone)} ({time_in(calendar.zone, now)})",
        small(lang.say("Next deal: {time}", time=f"<t:{calendar.end_of(today)}:f>")),
        *(small(lang.say("Then: {time}", time=f"<t:{end}:f>")) for end in later),
        remarks(lang, panel, Setting.ZONE),
    )
    change = Button(lang.say_as("button", "Change time zone"), presses.AskZone(), Style.BLUE)
    if not panel.zones:
        return [text, [change]]
    matches = [
        Button(zone_label(zone, now), presses.ChooseZone(zone_id(zone))) for zone in panel.zones
    ]
    return [text, Menu(matches, placeholder=lang.say("Pick the one with your time")), [change]]


def zone_id(zone: str) -> int:
    """A button's id holds only numbers."""
    return zlib.crc32(zone.encode())


def zone_form(lang: Language) -> Form:
    city = Field("city", lang.say("A big city in your time zone"), example="Berlin")
    return Form(lang.say("Time zone"), presses.FindZone(), [city])


def _daily(lang: Language, panel: Panel) -> str:
    place = panel.found.place
    if not has_recap(place, panel.trouble):
        return small(lang.say("Where I post each day's deal and results."))
    if panel.found.is_post_resting:
        return small(lang.say("Resting: nobody has played for a week. The next finisher wakes it."))
    due = max(due_at(place) or 0, panel.found.now)
    return small(lang.say("Next post: {time}", time=f"<t:{due}:f>"))


def _hours(lang: Language, place: Place) -> Menu:
    """At 0, the post waits ten minutes for yesterday's last games."""
    times = ["00:10", *(f"{hour:02}:00" for hour in _HOURS[1:])]
    choices = [
        Button(lang.say("Each day at {time}", time=time), Choose(Option.POST_HOUR, hour))
        for hour, time in enumerate(times)
    ]
    return Menu(choices, Choose(Option.POST_HOUR, place.post_hour))


def _role_question(lang: Language, role: UncheckedRole) -> Screen:
    question = lang.plural(
        "**Give champions {role}?** I can't see {count} channel here, so I couldn't check "
        "what that role may do in it. A new role is safer.",
        "**Give champions {role}?** I can't see {count} channels here, so I couldn't check "
        "what that role may do in them. A new role is safer.",
        role.hidden_channels,
        role=f"<@&{role.id}>",
    )
    back = Button(lang.say_as("button", "Cancel"), presses.ShowPage(Page.MORE))
    anyway = Button(lang.say_as("button", "Use it anyway"), presses.UseRoleAnyway(role.id))
    return Screen([question, [anyway], [back]], GREY)


def _more(lang: Language, panel: Panel) -> Screen:
    found = panel.found
    role_id = panel.trouble.unless_deleted(found.champion_role_id)
    create = Button(
        lang.say_as("button", "Create a role"), presses.CreateChampionRole(), Style.BLUE
    )
    parts: list[Part] = [
        [Button(lang.say_as("button", "All settings"), presses.ShowPage(Page.MAIN))],
        lines(
            bold(lang.say("Champion role")),
            small(lang.say("I give it to each month's winner.")),
            remarks(lang, panel, Setting.ROLE),
        ),
        [] if role_id else [create],
        Picker(
            Pick.ROLE,
            presses.PickChampionRole(),
            lang.say("Or pick a role"),
            role_id,
            may_clear=True,
        ),
        lines(bold(lang.say("Games")), remarks(lang, panel, Setting.OPTIONS)),
        *_menus(lang, found.place),
        _unranked(lang, found),
        small(lang.say("To limit my channels, open **Server Settings › Integrations**.")),
    ]
    return Screen(parts)


def _menus(lang: Language, place: Place) -> list[Part]:
    def menu(option: Option, labels: Mapping[int, str], chosen: int) -> Menu:
        choices = [Button(label, Choose(option, value)) for value, label in labels.items()]
        return Menu(choices, Choose(option, chosen))

    languages = {_language_id(code): called for code, called in language.names().items()}
    own = {_language_id(SERVER_LANGUAGE): lang.say("The server's language")}
    privacy = {0: lang.say("Solo games are public"), 1: lang.say("Solo games are private")}
    scores = {1: lang.say("Show today's scores"), 0: lang.say("Hide today's scores")}
    rules = {
        n: lang.say("Duels: {rules}", rules=rules_name(lang, r)) for n, r in enumerate(_RULE_SETS)
    }
    lengths = {
        n: lang.plural("Duels: first to {count} hand", "Duels: first to {count} hands", n)
        for n in _FIRST_TO
    }
    is_held_back = place.wants_daily_card and place.is_private
    return [
        menu(Option.LANGUAGE, own | languages, _language_id(place.language or SERVER_LANGUAGE)),
        menu(Option.PRIVATE, privacy, int(place.is_private)),
        menu(Option.DAILY_CARD, scores, int(place.wants_daily_card)),
        small(lang.say("They stay hidden while games are private.")) if is_held_back else "",
        menu(Option.DUEL_RULES, rules, _RULE_SETS.index(place.duel_rules)),
        menu(Option.FIRST_TO, lengths, place.first_to),
    ]


def _language_id(code: str) -> int:
    return zlib.crc32(code.encode())


def chosen(press: Choose) -> Changes:
    """What a choice from one of those menus changes."""
    offered: dict[Option, dict[int, Changes]] = {
        Option.LANGUAGE: {
            _language_id(c): Changes(language=c) for c in (SERVER_LANGUAGE, *language.names())
        },
        Option.PRIVATE: {n: Changes(private=bool(n)) for n in (0, 1)},
        Option.DAILY_CARD: {n: Changes(daily_card=bool(n)) for n in (0, 1)},
        Option.DUEL_RULES: {n: Changes(duel_rules=rules) for n, rules in enumerate(_RULE_SETS)},
        Option.FIRST_TO: {n: Changes(first_to=n) for n in _FIRST_TO},
        Option.POST_HOUR: {hour: Changes(post_hour=hour) for hour in _HOURS},
    }
    if press.value not in offered[press.option]:
        raise UnknownButton
    return offered[press.option][press.value]


def has_recap(place: Place, trouble: Trouble) -> bool:
    return place.recap_channel_id is not None and trouble.recap is not Problem.CHANNEL_GONE


def _unranked(lang: Language, found: SettingsSnapshot) -> str:
    names = list(crowd_names(found.unranked[:_MOST_UNRANKED]).values())
    more = and_more(lang, len(found.unranked) - _MOST_UNRANKED)
    return small(lang.say("Unranked: {names}", names=", ".join(names + more))) if names else ""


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
            "{name} is off every table here, any cup, and the last three days' posts. "
            "They can still play. "
            "`/unrank` with `undo` ranks them again, except in months and game nights "
            "that end meanwhile.",
            name=name(member),
        )
    )
