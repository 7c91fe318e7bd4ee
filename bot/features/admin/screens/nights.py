"""What `/game-night` answers."""

from bot.core.markup import bold, countdown, lines, small
from bot.core.press import UnknownButton
from bot.core.screen import GREY, Button, Divider, Screen, note
from bot.features.admin import presses
from bot.features.admin.model import SettingsSnapshot, Trouble
from bot.features.admin.screens.problems import fix
from bot.features.admin.screens.zones import city_of
from bot.features.contests.night.model import LobbyChange, Night, NightChanges, Weekday
from bot.features.contests.night.times import MIDNIGHT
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
_NO_DAY = len(Weekday)


def night(lang: Language, found: SettingsSnapshot, trouble: Trouble) -> Screen:
    night, zone = found.night, found.place.calendar.zone
    start = found.next_night
    if night is None or start is None:
        how = lang.say(
            "There is no game night. For a weekly party in this channel, "
            "use `/game-night` with `day` and `time`."
        )
        return note(lines(lobby_news(lang, found), how))
    deals = lang.plural("{count} deal", "{count} deals", night.deals)
    minutes = lang.plural("{count} minute each", "{count} minutes each", night.minutes)
    if night.role_id:
        role = f"<@&{night.role_id}>"
        lobby = lang.say("The lobby opens ten minutes before, and pings {role}.", role=role)
    else:
        lobby = lang.say("The lobby opens ten minutes before, and pings nobody.")
    heading = lines(
        "### " + lang.say("Game night"),
        f"**{weekly(lang, night)}** ({city_of(zone)})",
        lang.say("Next: {time}", time=f"<t:{start}:f>"),
        small(countdown(start)),
        lobby_news(lang, found),
        fix(lang, trouble.night, trouble.invite_link),
    )
    details = lines(
        f"<#{night.channel_id}>",
        f"{deals} · {minutes}",
        lobby,
        small(lang.say("The time zone is set in `/settings`.")),
    )
    return Screen([heading, Divider(), details])


def lobby_news(lang: Language, found: SettingsSnapshot) -> str:
    if found.lobby_change is LobbyChange.MOVED:
        return bold(lang.say("The open lobby starts at the new time, with its players."))
    if found.lobby_change is LobbyChange.CALLED_OFF:
        return bold(lang.say("The open lobby is called off."))
    return ""


def weekly(lang: Language, night: Night) -> str:
    """`Friday, 20:00`, by the server's clocks."""
    return f"{lang.say(WEEKDAYS[night.weekday])}, {_clock(night.time)}"


def _clock(time: int) -> str:
    return f"{time // 60:02}:{time % 60:02}"


def which_time(lang: Language, changes: NightChanges, times: list[int]) -> Screen:
    """Each button carries the whole command, so that nothing need be typed again."""
    weekday = _NO_DAY if changes.weekday is None else int(changes.weekday)
    others = changes.deals or 0, changes.minutes or 0, changes.role_id or 0
    buttons = [
        Button(f"{sign} {_clock(time)}", presses.PickNightTime(weekday, time, *others))
        for sign, time in zip("☀🌙", times, strict=True)
    ]
    return Screen([lang.say("Which time do you mean?"), buttons], GREY)


def picked(press: presses.PickNightTime) -> NightChanges:
    if press.time > MIDNIGHT or press.deals > 5 or press.minutes > 15:
        raise UnknownButton
    weekday = Weekday(press.weekday) if press.weekday < _NO_DAY else None
    others = press.deals or None, press.minutes or None, press.role or None
    return NightChanges(weekday, press.time, *others)
