"""Leaderboards."""

from datetime import date

from bot.language import Language
from bot.model.rankings import PAGE, Entry, Leaderboard, Period, Points, Season, Tally
from bot.model.seasons import BEST_DAYS, MOST
from bot.render.names import capitalised, points_name
from bot.screens import presses
from bot.screens.markup import bold, lines, name, rank_mark, small
from bot.transport.press import Press
from bot.transport.screen import GOLD, Button, Part, Screen, Style

_GAP = "⋯"


def leaderboard(lang: Language, board: Leaderboard) -> Screen:
    text = lines(
        f"### {_title(lang, board)}", _crown(lang, board), *_rows(lang, board), *_notes(lang, board)
    )
    parts: list[Part] = [text, *_tabs(lang, board), _pages(lang, board)]
    if board.season:
        parts.append(_months(lang, board, board.season))
    return Screen(parts, GOLD)


def _title(lang: Language, board: Leaderboard) -> str:
    if board.season:
        return capitalised(lang.month(board.season.month))
    match board.period:
        case Period.TODAY:
            return lang.say("Today's deal")
        case Period.YESTERDAY:
            return lang.say("Yesterday's deal")
        case Period.WEEK:
            return lang.say("Daily deals this week")
        case Period.ALL_TIME:
            return lang.say("Daily deals, all time")
    return lang.say("Duels")


def _crown(lang: Language, board: Leaderboard) -> str:
    if board.season is None or not board.season.is_closed or board.page:
        return ""
    champions = [entry for entry in board.ranking.entries if entry.rank == 1]
    return champions_line(lang, board.season.month, champions)


def champions_line(lang: Language, month: date, champions: list[Entry]) -> str:
    if not champions:
        return ""
    names = lang.all_of(name(entry.member) for entry in champions)
    # Translators: {month} is like "December 2026".
    return lang.plural(
        "👑 **Champion of {month}: {names}**",
        "👑 **Champions of {month}: {names}**",
        len(champions),
        month=lang.month(month),
        names=names,
    )


def _rows(lang: Language, board: Leaderboard) -> list[str]:
    rows = []
    for entry in board.ranking.entries:
        row = entry_line(lang, entry, board.period)
        if board.is_private and entry.member.id == board.asker.id:
            row = lang.say("{row} (you)", row=row)
        page = (entry.position - 1) // PAGE
        if page < board.page:
            rows += [row, _GAP]
        elif page > board.page:
            rows += [_GAP, row]
        else:
            rows.append(row)
    return rows


def entry_line(lang: Language, entry: Entry, period: Period) -> str:
    result = entry.result
    if isinstance(result, Tally):
        mark = rank_mark(entry.rank, may_win_medal=result.wins > 0)
        return f"{mark} {name(entry.member)} · {tally(lang, result)}"
    return f"{rank_mark(entry.rank)} {name(entry.member)} · {_points(lang, result, period)}"


def _points(lang: Language, result: Points, period: Period) -> str:
    if period in (Period.TODAY, Period.YESTERDAY):
        return bold(points_name(lang, result.total))
    return lang.plural(
        "**{points}** in {count} deal",
        "**{points}** in {count} deals",
        result.deals,
        points=lang.number(result.total),
    )


def tally(lang: Language, result: Tally) -> str:
    # Translators: the letters stand for wins, losses and draws.
    return lang.say(
        "**{wins}** W · {losses} L · {draws} D",
        wins=result.wins,
        losses=result.losses,
        draws=result.draws,
    )


def _notes(lang: Language, board: Leaderboard) -> list[str]:
    notes = []
    if not board.ranking.entries:
        notes.append(lang.say("Nobody is on this table."))
    asker = name(board.asker)
    if board.can_join and board.period is Period.DUELS:
        notes.append(
            small(lang.say("{name}: finish a `/duel` with a member to join it.", name=asker))
        )
    elif board.can_join:
        notes.append(small(lang.say("{name}: finish today's `/daily` to join it.", name=asker)))
    if board.season:
        method = lang.say(
            "Each deal is worth up to {most}, by your place among its players and par. "
            "Your best {days} days count.",
            most=MOST,
            days=BEST_DAYS,
        )
        notes.append(small(method))
    return notes


def _tabs(lang: Language, board: Leaderboard) -> list[list[Button]]:
    labels = {
        Period.TODAY: lang.say_as("button", "Today"),
        Period.YESTERDAY: lang.say_as("button", "Yesterday"),
        Period.WEEK: lang.say_as("button", "Week"),
        Period.MONTH: lang.say_as("button", "Month"),
        Period.ALL_TIME: lang.say_as("button", "All"),
        Period.DUELS: lang.say_as("button", "Duels"),
    }
    tabs = []
    for period, label in labels.items():
        style = Style.BLUE if period is board.period else Style.GREY
        tabs.append(Button(label, presses.RankingTab(board.asker.id, period), style))
    return [tabs[:3], tabs[3:]]


def _pages(lang: Language, board: Leaderboard) -> list[Button]:
    pages = (board.ranking.size + PAGE - 1) // PAGE
    if pages <= 1:
        return []

    def to(page: int) -> Press | None:
        if not 0 <= page < pages:
            return None
        if board.season:
            return _season_page(board, board.season.month, page)
        return presses.RankingPage(board.asker.id, board.period, page)

    return [
        Button(lang.say_as("button", "Back"), to(board.page - 1)),
        Button(f"{board.page + 1}/{pages}"),
        Button(lang.say_as("button", "Next"), to(board.page + 1)),
    ]


def _months(lang: Language, board: Leaderboard, season: Season) -> list[Button]:
    buttons = []
    if season.earlier:
        label = f"‹ {capitalised(lang.month(season.earlier))}"
        buttons.append(Button(label, _season_page(board, season.earlier, 0)))
    if season.later:
        label = f"{capitalised(lang.month(season.later))} ›"
        buttons.append(Button(label, _season_page(board, season.later, 0)))
    return buttons


def _season_page(board: Leaderboard, month: date, page: int) -> Press:
    return presses.SeasonPage(board.asker.id, month.year, month.month, page)
