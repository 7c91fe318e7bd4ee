"""Words that the parts of the set-up panel share: what is wrong, its fix, and a zone's name."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.core.markup import bold, lines
from bot.core.problems import Problem
from bot.features.admin.model import Drawn, Panel
from bot.language import Language, translatable

_FIXES = {
    Problem.CHANNEL_GONE: translatable("Its channel was deleted. Pick another."),
    Problem.NOT_ALLOWED: translatable(
        "I can't post in that channel. Give me **View Channel** and **Send Messages** there. "
        "A thread needs **Send Messages in Threads**, and must not be locked."
    ),
    Problem.POST_REFUSED: translatable(
        "I couldn't post the last one, and will try again. I need **View Channel** and "
        "**Send Messages** there."
    ),
    Problem.NO_BOT: translatable(
        "Only my commands are in this server. [Add me as a member]({link})."
    ),
    Problem.ROLE_GONE: translatable("Its role was deleted. Pick another."),
    Problem.CANNOT_PING: translatable(
        "I can't ping that role. In **Server Settings › Roles**, allow anyone to mention it."
    ),
    Problem.CANNOT_MANAGE_ROLES: translatable(
        "I need **Manage Roles** to give a role. [Grant it here]({link})."
    ),
    Problem.ROLE_TOO_HIGH: translatable(
        "I can only give roles below my own. In **Server Settings › Roles**, drag mine above it."
    ),
    Problem.ROLE_HAS_POWERS: translatable(
        "That role has powers, here or in a channel, that no game should hand out. Pick another."
    ),
    Problem.ROLE_REFUSED: translatable(
        "I couldn't pass the role on, and will try again. I need **Manage Roles** and a "
        "role above it. If this server requires two-factor sign-in, so does my host's account."
    ),
}


def fix(lang: Language, problem: Problem | None, link: str = "") -> str:
    return "⚠️ " + lang.say(_FIXES[problem], link=link) if problem else ""


def warning(lang: Language, panel: Panel, sections: Sequence[Drawn]) -> str:
    """A section's own warning, or else the latest game whose public message Discord has refused."""
    for section in sections:
        if section.warning:
            return f"⚠️ {section.warning}"
    for debt in panel.failing:
        is_told_below = any(debt in section.explains for section in sections)
        if not is_told_below and debt.problem is not Problem.CHANNEL_GONE:
            return "⚠️ " + lang.say(
                "I couldn't show a game in {channel}. I need **View Channel** and "
                "**Send Messages** there, and a thread must not be locked.",
                channel=f"<#{debt.channel_id}>",
            )
    return ""


def remarks(
    lang: Language, panel: Panel, setting: str, problem: Problem | None = None, link: str = ""
) -> str:
    """What goes under a setting: that it was saved, or why not, and any `problem` that it has."""
    refused, link = panel.refused.get(setting), link or panel.invite_link
    if isinstance(refused, Problem):
        return lines("❌ " + bold(lang.say("Not saved")), fix(lang, refused, link))
    if refused:
        return "❌ " + lang.say(refused.value)
    saved = "✅ " + lang.say("Saved") if setting in panel.saved else ""
    return lines(saved, fix(lang, problem, link))


_OFFSET = "Etc/GMT"


def _name(zone: str) -> str:
    """A name like Etc/GMT-2 has its sign reversed, so it is shown as UTC+02."""
    if zone.startswith((f"{_OFFSET}+", f"{_OFFSET}-")):
        return f"UTC{-int(zone.removeprefix(_OFFSET)):+03}"
    return zone


def city_of(zone: str) -> str:
    """`New York`, where there is no room for the whole name."""
    return _name(zone).rpartition("/")[2].replace("_", " ")


def time_in(zone: str, now: int) -> str:
    return f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"


def zone_label(zone: str, now: int) -> str:
    """A zone with its time now."""
    return f"{_name(zone)} ({time_in(zone, now)})"
