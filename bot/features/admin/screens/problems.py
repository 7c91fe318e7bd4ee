"""Telling an admin what stops the bot's own work in their server, and how to fix it."""

from bot.core.games import Kind
from bot.core.markup import bold, lines
from bot.core.problems import Problem
from bot.features.admin.model import Panel, Setting, SettingsSnapshot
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


def stuck_game(lang: Language, found: SettingsSnapshot) -> str:
    """The latest game whose public message Discord has refused."""
    if found.lost_cup_in:
        return "⚠️ " + lang.say(
            "The cup in {channel} was called off, because I couldn't post there for a week.",
            channel=f"<#{found.lost_cup_in}>",
        )
    for debt in found.failing:
        if debt.kind is Kind.CUP_CLOCK and debt.problem is Problem.CHANNEL_GONE:
            return "⚠️ " + lang.say("The cup's channel was deleted. Use `/cup` in another to go on.")
        is_told_below = debt.kind is Kind.ROLE or found.is_daily_post(debt)
        if not is_told_below and debt.problem is not Problem.CHANNEL_GONE:
            return "⚠️ " + lang.say(
                "I couldn't show a game in {channel}. I need **View Channel** and "
                "**Send Messages** there, and a thread must not be locked.",
                channel=f"<#{debt.channel_id}>",
            )
    return ""


def remarks(lang: Language, panel: Panel, setting: Setting) -> str:
    """What goes under a setting: that it was saved, or why not, and anything that is wrong."""
    trouble, refused = panel.trouble, panel.refused.get(setting)
    link = trouble.roles_link if setting is Setting.ROLE else trouble.invite_link
    if isinstance(refused, Problem):
        return lines("❌ " + bold(lang.say("Not saved")), fix(lang, refused, link))
    if refused:
        return "❌ " + lang.say(refused.value)
    wrong = {
        Setting.DAILY: trouble.recap,
        Setting.NIGHT: trouble.night,
        Setting.ROLE: trouble.champion_role,
    }
    saved = "✅ " + lang.say("Saved") if setting in panel.saved else ""
    return lines(saved, fix(lang, wrong.get(setting), link))
