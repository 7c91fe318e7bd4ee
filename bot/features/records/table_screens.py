"""Leaderboards."""

from datetime import date

from bot.core.markup import LISTED_NAME, MEDALS, bold, lines, names, small, table
from bot.core.members import Tally
from bot.core.press import Press
from bot.core.screen import GOLD, Button, Menu, Part, Screen
from bot.features.records import presses
from bot.features.records.model import PAGE, Leaderboard, Points, Season, Wins
from bot.language import Language
from bot.render.names import capitalised

_GAP, _CROWN = "⋯", "👑"


def leaderboard(lang: Language, board: Leaderboard) -> Screen:
    """One page of one table, with a menu of the others."""
    text = lines(f"### {board.sheet.title}", *_rows(lang, board), *_notes(lang, board))
    months = _months(lang, board, board.sheet.season) if board.sheet.season else []
    return Screen([text, _pages(lang, board), months, _tables(lang, board)], GOLD)


def _rows(lang: Language, board: Leaderboard) -> list[str]:
    called = names(board.sheet.ranking.members, LISTED_NAME)
    if board.is_private:
        called[board.asker.id] = bold(lang.say_as("table", "You"))
    entries, rows = board.sheet.ranking.entries, list[str]()
    listed = [(e.rank, _result(lang, e.result), called[e.member.id]) for e in entries]
    for number, row in enumerate(table(listed, _medals(board))):
        if number and entries[number].position > entries[number - 1].position + 1:
            rows.append(_GAP)
        rows.append(row)
    return rows


def _medals(board: Leaderboard) -> dict[int, str]:
    """Nobody gets a medal for no wins."""
    entries = board.sheet.ranking.entries
    winless = {e.rank for e in entries if isinstance(e.result, Tally) and not e.result.wins}
    medals = {rank: medal for rank, medal in MEDALS.items() if rank not in winless}
    return medals | {1: _CROWN} if board.sheet.season and board.sheet.season.is_closed else medals


def _result(lang: Language, result: Points | Tally | Wins) -> str:
    match result:
        case Points():
            return lang.number(result.total)
        case Wins():
            return lang.number(result.nights)
    return f"{result.wins}–{result.losses}–{result.draws}"


def _notes(lang: Language, board: Leaderboard) -> list[str]:
    empty = "" if board.sheet.ranking.entries else lang.say("Nobody is on this table.")
    return [empty, small(_for_asker(lang, board)), *map(small, board.sheet.legend)]


def _for_asker(lang: Language, board: Leaderboard) -> str:
    """In public, it says whom it means."""
    said = board.sheet.for_asker
    if board.is_private or not said:
        return said
    return f"{names([*board.sheet.ranking.members, board.asker])[board.asker.id]}: {said}"


def _tables(lang: Language, board: Leaderboard) -> Part:
    if len(board.tables) == 1:
        return ""
    asker = board.asker.id
    choices = [Button(lang.say(t.label), presses.RankingTab(asker, t.period)) for t in board.tables]
    return Menu(choices, presses.RankingTab(asker, board.period))


def _pages(lang: Language, board: Leaderboard) -> list[Button]:
    """Pages go up and down, so that they cannot be taken for months, which go left and right."""
    pages = (board.sheet.ranking.size + PAGE - 1) // PAGE
    if pages <= 1:
        return []

    def to(page: int) -> Press | None:
        if not 0 <= page < pages:
            return None
        if board.sheet.season:
            return _season_page(board, board.sheet.season.month, page)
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
