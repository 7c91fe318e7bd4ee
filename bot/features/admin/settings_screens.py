"""The set-up panel, and the other things that are said to a server's admins."""

import zlib
from collections.abc import Mapping, Sequence

from bot import language
from bot.core.lists import and_more, crowd_names
from bot.core.markup import bold, lines, name, small
from bot.core.members import Member
from bot.core.places import Place
from bot.core.press import UnknownButton
from bot.core.screen import (
    Button,
    Divider,
    Field,
    Form,
    Menu,
    Part,
    Screen,
    Style,
    note,
)
from bot.features.admin import presses
from bot.features.admin.model import OPTIONS, SERVER_LANGUAGE, ZONE, Drawn, Panel
from bot.features.admin.presses import Choice, Choose, Page
from bot.features.admin.remarks import city_of, remarks, time_in, warning, zone_label
from bot.features.duel.rule_sets import LENGTHS, RULE_SETS, Terms
from bot.features.duel.words import rules_name
from bot.language import Language

_MOST_UNRANKED = 40


def main(lang: Language, panel: Panel, sections: Sequence[Drawn]) -> Screen:
    parts: list[Part] = [lines("### " + lang.say("Settings"), warning(lang, panel, sections))]
    parts += _zone(lang, panel)
    for section in sections:
        parts += [Divider(), *section.parts] if section.parts else []
    more_settings = Button(lang.say_as("button", "More settings"), presses.ShowPage(Page.MORE))
    return Screen([*parts, Divider(), [more_settings]])


def back_button(lang: Language) -> Button:
    return Button(lang.say_as("button", "All settings"), presses.ShowPage(Page.MAIN))


def _zone(lang: Language, panel: Panel) -> list[Part]:
    """After a change of zone, it lists each day's start until they come at midnight."""
    calendar, now = panel.place.calendar, panel.now
    today = calendar.day_at(now)
    later = sorted(end for day, end in calendar.fixed_ends.items() if day > today)
    text = lines(
        bold(lang.say("Time zone")),
        f"{city_of(calendar.zone)} ({time_in(calendar.zone, now)})",
        small(lang.say("Next day begins: {time}", time=f"<t:{calendar.end_of(today)}:f>")),
        *(small(lang.say("Then: {time}", time=f"<t:{end}:f>")) for end in later),
        remarks(lang, panel, ZONE),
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


def more(
    lang: Language, panel: Panel, sections: Sequence[Drawn], terms: Terms, unranked: list[Member]
) -> Screen:
    parts: list[Part] = [
        [back_button(lang)],
        *(part for section in sections for part in section.parts),
        lines(bold(lang.say("Games")), remarks(lang, panel, OPTIONS)),
        *_menus(lang, panel.place, terms),
        _unranked(lang, unranked),
        small(lang.say("To limit my channels, open **Server Settings › Integrations**.")),
    ]
    return Screen(parts)


def menu(choice: Choice, labels: Mapping[int, str], chosen: int) -> Menu:
    choices = [Button(label, Choose(choice, value)) for value, label in labels.items()]
    return Menu(choices, Choose(choice, chosen))


def _menus(lang: Language, place: Place, terms: Terms) -> list[Part]:
    languages = {
        _language_id(code): lang.say("Shared messages: {language}", language=called)
        for code, called in language.names().items()
    }
    own = {_language_id(SERVER_LANGUAGE): lang.say("Shared messages: as the server")}
    privacy = {0: lang.say("Solo games are public"), 1: lang.say("Solo games are private")}
    rules = {
        n: lang.say("Duels: {rules}", rules=rules_name(lang, r)) for n, r in enumerate(RULE_SETS)
    }
    lengths = {
        n: lang.plural("Duels: first to {count} hand", "Duels: first to {count} hands", n)
        for n in LENGTHS
    }
    return [
        menu(Choice.LANGUAGE, own | languages, _language_id(place.language or SERVER_LANGUAGE)),
        menu(Choice.PRIVATE, privacy, int(place.is_private)),
        menu(Choice.DUEL_RULES, rules, RULE_SETS.index(terms.rule_set)),
        menu(Choice.FIRST_TO, lengths, terms.first_to),
    ]


def _language_id(code: str) -> int:
    return zlib.crc32(code.encode())


def chosen(press: Choose) -> dict[str, object]:
    """A choice from one of the panel's menus, as the option of /settings that it stands for."""
    switch: dict[int, object] = {0: False, 1: True}
    languages: dict[int, object] = {
        _language_id(c): c for c in (SERVER_LANGUAGE, *language.names())
    }
    offered: dict[Choice, tuple[str, Mapping[int, object]]] = {
        Choice.LANGUAGE: ("language", languages),
        Choice.PRIVATE: ("private", switch),
        Choice.DAILY_CARD: ("daily_card", switch),
        Choice.DUEL_RULES: ("duel_rules", {n: rules.name for n, rules in enumerate(RULE_SETS)}),
        Choice.FIRST_TO: ("first_to", {n: n for n in LENGTHS}),
        Choice.POST_HOUR: ("recap_hour", {hour: hour for hour in range(24)}),
    }
    option, values = offered[press.option]
    if press.value not in values:
        raise UnknownButton
    return {option: values[press.value]}


def _unranked(lang: Language, members: list[Member]) -> str:
    names = list(crowd_names(members[:_MOST_UNRANKED]).values())
    more = and_more(lang, len(members) - _MOST_UNRANKED)
    return small(lang.say("Unranked: {names}", names=", ".join(names + more))) if names else ""


def unranked(lang: Language, member: Member, *, undo: bool, was_unranked: bool) -> Screen:
    if undo and not was_unranked:
        return note(
            lang.say("{name} is not unranked. `/settings` lists who is.", name=name(member))
        )
    if undo:
        back = lang.say(
            "{name} is ranked again, except in whatever ended meanwhile.",
            name=name(member),
        )
        return note(back)
    return note(
        lang.say(
            "{name} is off every table here, and my posts of the last three days. "
            "They can still play. "
            "`/unrank` with `undo` ranks them again, except in whatever ends meanwhile.",
            name=name(member),
        )
    )
