"""The daily's parts of the set-up panel."""

from bot.core.markup import bold, lines, small
from bot.core.problems import Problem
from bot.core.screen import GREY, Button, Menu, Part, Pick, Picker, Screen, Style
from bot.features.admin.model import Panel
from bot.features.admin.presses import Choice, Page, ShowPage
from bot.features.admin.remarks import remarks
from bot.features.admin.settings_screens import menu
from bot.features.daily import presses
from bot.features.daily.model import CHAMPION_ROLE, DAILY_POST, DailyStatus
from bot.features.daily.post_model import due_at
from bot.language import Language

SCORES = "scores"  # The name of that setting.


def post_part(lang: Language, panel: Panel, found: DailyStatus) -> list[Part]:
    is_gone = found.post_problem is Problem.CHANNEL_GONE
    channel_id = None if is_gone else found.place.recap_channel_id
    text = lines(
        bold(lang.say("Daily channel")),
        small(
            _next_post(lang, panel, found)
            if channel_id
            else lang.say("Where I post each day's deal and results.")
        ),
        remarks(lang, panel, DAILY_POST, found.post_problem),
    )
    choose = lang.say("Choose a channel")
    role_remarks = _role_remarks(lang, panel, found)
    return [
        text,
        Picker(Pick.CHANNEL, presses.PickDailyChannel(), choose, channel_id, may_clear=True),
        _hours(lang, found.place.post_hour) if channel_id else "",
        lines(bold(lang.say("Champion role")), role_remarks) if role_remarks else "",
    ]


def more_part(lang: Language, panel: Panel, found: DailyStatus) -> list[Part]:
    role_id = None if found.role_problem is Problem.ROLE_GONE else found.role_id
    create = Button(
        lang.say_as("button", "Create a role"), presses.CreateChampionRole(), Style.BLUE
    )
    scores = {1: lang.say("Show today's scores"), 0: lang.say("Hide today's scores")}
    return [
        lines(
            bold(lang.say("Champion role")),
            small(lang.say("I give it to each month's winner.")),
            _role_remarks(lang, panel, found),
        ),
        [] if role_id else [create],
        Picker(
            Pick.ROLE,
            presses.PickChampionRole(),
            lang.say("Or pick a role"),
            role_id,
            may_clear=True,
        ),
        lines(bold(lang.say("Daily post")), remarks(lang, panel, SCORES)),
        menu(Choice.DAILY_CARD, scores, int(found.place.wants_daily_card)),
    ]


def role_question(lang: Language, role_id: int, hidden_channels: int) -> Screen:
    question = lang.plural(
        "**Give champions {role}?** I can't see {count} channel here, so I couldn't check "
        "what that role may do in it. A new role is safer.",
        "**Give champions {role}?** I can't see {count} channels here, so I couldn't check "
        "what that role may do in them. A new role is safer.",
        hidden_channels,
        role=f"<@&{role_id}>",
    )
    back = Button(lang.say_as("button", "Cancel"), ShowPage(Page.MORE))
    anyway = Button(lang.say_as("button", "Use it anyway"), presses.UseRoleAnyway(role_id))
    return Screen([question, [anyway], [back]], GREY)


def _role_remarks(lang: Language, panel: Panel, found: DailyStatus) -> str:
    return remarks(lang, panel, CHAMPION_ROLE, found.role_problem, panel.roles_link)


def _next_post(lang: Language, panel: Panel, found: DailyStatus) -> str:
    if found.is_resting:
        return lang.say("Resting: nobody has played for a week. The next finisher wakes it.")
    due = due_at(found.place) or 0
    if due <= panel.now:
        return lang.say("Today's post is on its way.")
    return lang.say("Next post: {time}", time=f"<t:{due}:f>")


def _hours(lang: Language, chosen: int) -> Menu:
    """At 0, the post waits ten minutes for yesterday's last games."""
    times = ["00:10", *(f"{hour:02}:00" for hour in range(1, 24))]
    labels = {hour: lang.say("Each day at {time}", time=time) for hour, time in enumerate(times)}
    return menu(Choice.POST_HOUR, labels, chosen)
