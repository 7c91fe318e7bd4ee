"""Leaderboards."""

from datetime import date

from bot.core.markup import LISTED_NAME, MEDALS, bold, lines, names, small, table
from bot.core.members import Tally
from bot.core.press import Press
from bot.core.screen import GOLD, Button, Menu, Screen
from bot.features.league import presses
from bot.features.league.season.model import BEST_DAYS, MOST
from bot.features.league.tables.model import PAGE, Leaderboard, Period, Points, Season, Wins
from bot.language import Language
from bot.render.names import capitalised

_GAP, _CROWN = "⋯", "👑"


def leaderboard(lang: Language, board: Leaderboard) -> Screen:
    """One page of one table, with a menu of the others."""
    text = lines(f"### {_title(lang, board)}", *_rows(lang, board), *_notes(lang, board))
    months = _months(lang, board, board.season) if board.season else []
    return Screen([text, _pages(lang, board), months, _tables(lang, board)], GOLD)


def _title(lang: Language, board: Leaderboard) -> str:
    if board.season:
        return capitalised(lang.month(board.season.month))
    return {
        Period.TODAY: lang.say("Today's deal"),
        Period.YESTERDAY: lang.say("Yesterday's deal"),
        Period.WEEK: lang.say("Daily deals this week"),
        Period.ALL_TIME: lang.say("Daily deals, all time"),
        Period.DUELS: lang.say("Duels"),
        Period.NIGHTS: lang.say("Game nights"),
    }[board.period]


def _rows(lang: Language, board: Leaderboard) -> list[str]:
    called = names(board.ranking.members, LISTED_NAME)
    if board.is_private:
        called[board.asker.id] = bold(lang.say_as("table", "You"))
    entries, rows = board.ranking.entries, list[str]()
    listed = [(e.rank, _result(lang, e.result), called[e.member.id]) for e in entries]
    for number, row in enumerate(table(listed, _medals(board))):
        if number and entries[number].position > entries[number - 1].position + 1:
            rows.append(_GAP)
        rows.append(row)
    return rows


def _medals(board: Leaderboard) -> dict[int, str]:
    """Nobody gets a medal for no wins."""
    entries = board.ranking.entries
    winless = {e.rank for e in entries if isinstance(e.result, Tally) and not e.result.wins}
    medals = {rank: medal for rank, medal in MEDALS.items() if rank not in winless}
    return medals | {1: _CROWN} if board.season and board.season.is_closed else medals


def _result(lang: Language, result: Points | Tally | Wins) -> str:
    match result:
        case Points():
            return lang.number(result.total)
        case Wins():
            return lang.number(result.nights)
    return f"{result.wins}–{result.losses}–{result.draws}"


def _notes(lang: Language, board: Leaderboard) -> list[str]:
    empty = "" if board.ranking.entries else lang.say("Nobody is on this table.")
    return [empty, small(_for_asker(lang, board)), small(_legend(lang, board))]


def _for_asker(lang: Language, board: Leaderboard) -> str:
    """How to get onto the table, or how many deals their points came from."""
    if board.can_join and board.period is Period.NIGHTS:
        return lang.say("A server's admins set the weekly party with `/game-night`.")
    own = next((e.result for e in board.ranking.entries if e.member.id == board.asker.id), None)
    if board.can_join and board.period is Period.DUELS:
        said = lang.say("Finish a `/duel` with a member to join it.")
    elif board.can_join:
        said = lang.say("Finish today's `/daily` to join it.")
    elif isinstance(own, Points) and board.period not in (Period.TODAY, Period.YESTERDAY):
        said = lang.plural("You played {count} deal.", "You played {count} deals.", own.deals)
    else:
        return ""
    if board.is_private:
        return said
    return f"{names([*board.ranking.members, board.asker])[board.asker.id]}: {said}"


def _legend(lang: Language, board: Leaderboard) -> str:
    if board.period is Period.DUELS and board.ranking.entries:
        return lang.say("Wins–losses–draws")
    if board.period is Period.NIGHTS and board.ranking.entries:
        return lang.say("Nights won")
    if board.season is None:
        return ""
    if board.season.is_closed:
        has_crown = any(entry.rank == 1 for entry in board.ranking.entries)
        return lang.say("Final results · 👑 champion") if has_crown else lang.say("Final results")
    return lang.say(
        "Each deal is worth up to {most}, by your place among its players and par. "
        "Your best {days} days count.",
        most=MOST,
        days=BEST_DAYS,
    )


def _tables(lang: Language, board: Leaderboard) -> Menu:
    labels = {
        Period.TODAY: lang.say("Today"),
        Period.YESTERDAY: lang.say("Yesterday"),
        Period.WEEK: lang.say("This week"),
        Period.MONTH: lang.say("Months and champions"),
        Period.ALL_TIME: lang.say("All time"),
        Period.DUELS: lang.say("Duels"),
        Period.NIGHTS: lang.say("Game nights"),
    }
    asker = board.asker.id
    choices = [Button(label, presses.RankingTab(asker, period)) for period, label in labels.items()]
    return Menu(choices, presses.RankingTab(asker, board.period))


def _pages(lang: Language, board: Leaderboard) -> list[Button]:
    """Pages go up and down, so that they cannot be taken for months, which go left and right."""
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
        Button("▲ " + lang.say_as("button", "Up"), to(board.page - 1)),
        Button(f"{board.page + 1}/{pages}"),
        Button("▼ " + lang.say_as("button", "Down"), to(board.page + 1)),
    ]


def _months(lang: Language, board: Leaderboard, season: Season) -> list[Button]:
    buttons = []
    if season.earlier:
        label = f"‹ {capitalised(lang.month_name(season.earlier))}"
        buttons.append(Button(label, _season_page(board, season.earlier, 0)))
    if season.later:
        label = f"{capitalised(lang.month_name(season.later))} ›"
        buttons.append(Button(label, _season_page(board, season.later, 0)))
    return buttons


def _season_page(board: Leaderboard, month: date, page: int) -> Press:
    return presses.SeasonPage(board.asker.id, month.year, month.month, page)
