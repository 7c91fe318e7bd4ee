"""The set-up panel's page for the game night."""

from collections.abc import Mapping

from bot.core.markup import bold, lines, small
from bot.core.press import UnknownButton
from bot.core.problems import Problem
from bot.core.screen import GREY, Button, Field, Form, Part, Pick, Picker, Screen, Style
from bot.features.admin.model import Panel
from bot.features.admin.presses import Page, ShowPage
from bot.features.admin.remarks import city_of, remarks
from bot.features.admin.settings_screens import back_button
from bot.features.night import presses
from bot.features.night.model import (
    GAME_NIGHT,
    Night,
    NightChanges,
    NightStatus,
    Weekday,
)
from bot.features.night.times import MIDNIGHT
from bot.language import Language, translatable

WEEKDAYS = {
    Weekday.MONDAY: translatable("Monday"),
    Weekday.TUESDAY: translatable("Tuesday"),
    Weekday.WEDNESDAY: translatable("Wednesday"),
    Weekday.THURSDAY: translatable("Thursday"),
    Weekday.FRIDAY: translatable("Friday"),
    Weekday.SATURDAY: translatable("Saturday"),
    Weekday.SUNDAY: translatable("Sunday"),
}
DEALS, MINUTES = range(1, 6), range(2, 16)
_NO_DAY = len(Weekday)


def overview(lang: Language, panel: Panel, found: NightStatus) -> list[Part]:
    """Its part of the panel's first page."""
    open_page = Button(lang.say_as("button", "Game night"), ShowPage(Page.NIGHT))
    text = lines(bold(lang.say("Game night")), summary(lang, panel, found))
    return [text, [open_page if found.night else set_button(lang)]]


def page(lang: Language, panel: Panel, found: NightStatus) -> Screen:
    night, back = found.night, [back_button(lang)]
    heading = lines("### " + lang.say("Game night"), summary(lang, panel, found))
    if night is None:
        return Screen([back, heading, [set_button(lang)]])
    if found.next_start is None:
        resume = Button(lang.say_as("button", "Resume"), presses.ResumeNight(), Style.GREEN)
        stop = Button(lang.say_as("button", "Switch off"), presses.StopNight())
        return Screen([back, heading, [resume], [stop]])
    skip = Button(lang.say_as("button", "Skip next"), presses.SkipNight(found.next_start))
    undo = Button(lang.say_as("button", "Undo"))
    if skipped := _skipped(panel, night):
        undo = Button(undo.label, presses.SkipNight(0))
        if skipped < found.next_start:
            skip = Button(lang.say_as("button", "Skipped ✓"))
    channel_id = None if found.problem is Problem.CHANNEL_GONE else night.channel_id
    role_id = None if found.has_lost_its_role else night.role_id
    parts: list[Part] = [
        back,
        heading,
        [Button(lang.say_as("button", "Change"), presses.AskNight(), Style.BLUE)],
        [skip, undo],
        [Button(lang.say_as("button", "Switch off"), presses.StopNight())],
        small(lang.say("Its lobby opens ten minutes before, in:")),
        Picker(
            Pick.CHANNEL,
            presses.PickNightChannel(),
            lang.say("Choose a channel"),
            channel_id,
        ),
        small(lang.say("The lobby pings:")),
        Picker(
            Pick.ROLE,
            presses.PickNightRole(),
            lang.say("No role"),
            role_id,
            may_clear=True,
        ),
    ]
    return Screen(parts)


def summary(lang: Language, panel: Panel, found: NightStatus) -> str:
    night = found.night
    news = [bold(lang.say(line)) for line in panel.news]
    news.append(remarks(lang, panel, GAME_NIGHT, found.problem))
    if night and found.next_start is None:
        paused = lang.say("**Paused:** too few came to the last three nights.")
        return lines(weekly(lang, night), paused, *news)
    if night is None:
        return lines(small(lang.say("A weekly party that opens by itself. It is off.")), *news)
    skipped = _skipped(panel, night)
    deals = lang.plural("{count} deal", "{count} deals", night.deals)
    minutes = lang.plural("{count} minute each", "{count} minutes each", night.minutes)
    # One line takes the other's place, so that Skip and Undo move no button under the finger.
    length = (
        lang.say("Skipped: {time}", time=f"<t:{skipped}:f>") if skipped else f"{deals} · {minutes}"
    )
    return lines(
        f"{weekly(lang, night)} ({city_of(panel.place.calendar.zone)})",
        small(length),
        small(lang.say("Next: {time}", time=f"<t:{found.next_start}:f>")),
        *news,
    )


def _skipped(panel: Panel, night: Night) -> int | None:
    """The start of a night that is still to come, and will not be held."""
    start = night.skipped_start(panel.place.calendar.zone)
    return start if start and start > panel.now else None


def set_button(lang: Language) -> Button:
    return Button(lang.say_as("button", "Set a game night"), presses.AskNight(), Style.BLUE)


def form(lang: Language, night: Night | None) -> Form:
    days = {str(day.value): lang.say(name) for day, name in WEEKDAYS.items()}
    deals = {str(n): lang.plural("{count} deal", "{count} deals", n) for n in DEALS}
    minutes = {str(n): lang.plural("{count} minute", "{count} minutes", n) for n in MINUTES}
    shown = night or Night(0, 0, Weekday.FRIDAY, 20 * 60, deals=3, minutes=5)
    fields = [
        Field("day", lang.say("Day"), str(shown.weekday.value), choices=days),
        Field("time", lang.say("Time, in the server's zone"), _clock(shown.time), "20:00"),
        Field("deals", lang.say("Length"), str(shown.deals), choices=deals),
        Field("minutes", lang.say("Time for each deal"), str(shown.minutes), choices=minutes),
    ]
    return Form(lang.say("Game night"), presses.SaveNight(), fields)


def filled_in(answers: Mapping[str, str]) -> NightChanges:
    """All of that form but its time."""
    try:
        day, deals, minutes = (int(answers[name]) for name in ("day", "deals", "minutes"))
        changes = NightChanges(Weekday(day), deals=deals, minutes=minutes)
    except (KeyError, ValueError):
        raise UnknownButton from None
    if deals not in DEALS or minutes not in MINUTES:
        raise UnknownButton
    return changes


def weekly(lang: Language, night: Night) -> str:
    """`Friday, 20:00`, by the server's clocks."""
    return f"{lang.say(WEEKDAYS[night.weekday])}, {_clock(night.time)}"


def _clock(time: int) -> str:
    return f"{time // 60:02}:{time % 60:02}"


def which_time(lang: Language, changes: NightChanges, times: list[int]) -> Screen:
    """Each button carries the whole command, so that nothing need be typed again."""
    weekday = _NO_DAY if changes.weekday is None else int(changes.weekday)
    others = changes.deals or 0, changes.minutes or 0, changes.role_id or 0
    press = presses.PickNightTime if changes.channel_id else presses.PickTimeInPanel
    buttons = [
        Button(f"{sign} {_clock(time)}", press(weekday, time, *others))
        for sign, time in zip("☀🌙", times, strict=True)
    ]
    return Screen([lang.say("Which time do you mean?"), buttons], GREY)


def picked(press: presses.PickNightTime, channel_id: int) -> NightChanges:
    if press.time > MIDNIGHT or press.deals > DEALS[-1] or press.minutes > MINUTES[-1]:
        raise UnknownButton
    weekday = Weekday(press.weekday) if press.weekday < _NO_DAY else None
    others = press.deals or None, press.minutes or None, press.role or None
    moves_here = weekday is not None and not isinstance(press, presses.PickTimeInPanel)
    return NightChanges(weekday, press.time, *others, channel_id if moves_here else None)
