"""Leaderboards, a member's statistics and the daily recap."""

from functools import partial

from discord import ButtonStyle

from bot.render import charts, words
from bot.service import Entry
from bot.service.servers import Recap
from bot.service.standings import PAGE, Leaderboard, Period, Stats
from bot.ui.ids import Press
from bot.ui.results import PLAY
from bot.ui.screen import GOLD, Button, Part, Picture, Screen, mention

_TABS = {
    Period.TODAY: ("Today", "Today's deal"),
    Period.WEEK: ("Week", "Daily deals this week"),
    Period.ALL_TIME: ("All", "Daily deals, all time"),
    Period.DUELS: ("Duels", "Duels"),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def leaderboard(board: Leaderboard, user_id: int) -> Screen:
    period = board.period
    how = "Finish a `/duel` with a member" if period is Period.DUELS else "Finish a `/daily` deal"
    lines = [f"### {_TABS[period][1]}"]
    for entry in board.entries:
        row = _row(entry, period) + " (you)" * (entry.user_id == user_id)
        page = (entry.position - 1) // PAGE
        lines += [row] if page == board.page else [row, "⋯"] if page < board.page else ["⋯", row]
    if not board.entries:
        lines.append(f"Nobody is here yet. {how} to be the first!")
    elif all(entry.user_id != user_id for entry in board.entries):
        lines.append(f"-# {mention(user_id)}: you're not on this table yet. {how} to join it.")
    tabs = [
        Button(label, Press.TABLE.id(user_id, tab), _style(tab is period))
        for tab, (label, _) in _TABS.items()
    ]
    parts: list[Part] = ["\n".join(lines), tabs]
    if board.pages > 1:

        def turn(label: str, page: int) -> Button:
            exists = 0 <= page < board.pages
            return Button(label, Press.PAGE.id(user_id, period, page) if exists else None)

        place = Button(f"{board.page + 1}/{board.pages}")
        parts.append([turn("Back", board.page - 1), place, turn("Next", board.page + 1)])
    return Screen(parts, GOLD)


def _style(chosen: bool) -> ButtonStyle:
    return ButtonStyle.primary if chosen else ButtonStyle.secondary


def _row(entry: Entry, period: Period) -> str:
    first, second, third = entry.figures
    if period is Period.DUELS:
        figures = f"**{first}** W · {second} L · {third} D"
    elif period is Period.TODAY:
        figures = f"**{words.count(first, 'point')}**"
    else:
        figures = f"**{first:,}** in {words.count(third, 'deal')}"
    return f"{_MEDALS.get(entry.rank, f'`{entry.rank}.`')} {mention(entry.user_id)} · {figures}"


def stats(numbers: Stats, user_id: int) -> Screen:
    games, counts = sum(numbers.scores.values()), numbers.counts
    lines = [f"### Stats for {mention(user_id)}", f"**Solitaire:** {words.count(games, 'game')}"]
    if numbers.hinted:
        lines[-1] += f" (+{numbers.hinted:,} hinted)"
    if games:
        mean = sum(score * n for score, n in numbers.scores.items()) / games
        par = (
            ""
            if numbers.against_par is None
            else f"\nMean against par **{numbers.against_par:+.1f}**"
        )
        lines.append(f"Best **{max(numbers.scores)}** · mean **{mean:.1f}**{par}")
    else:
        lines.append("A `/solitaire` or `/daily` finished without hints starts the record.")
    lines.append(f"**Daily streak:** {numbers.streak} (best {numbers.best_streak})")
    for title, prefix in ("Duels", ""), ("Vs dealer", "dealer_"):
        won, lost, drawn = (counts[prefix + result] for result in ("wins", "losses", "draws"))
        lines.append(f"**{title}:** {won} W · {lost} L · {drawn} D")
    parts: list[Part] = ["\n".join(lines)]
    if games:
        in_words = charts.bands_in_words(numbers.scores)
        parts.append(
            Picture(partial(charts.distribution, numbers.scores), in_words, lambda: in_words)
        )
    return Screen(parts)


def recap(summary: Recap) -> Screen:
    players = summary.podium[0].members
    par = "" if summary.par is None else f"Par was **{summary.par}** · "
    lines = [
        f"### Yesterday's deal, {words.day_name(summary.day)}",
        *(_row(entry, Period.TODAY) for entry in summary.podium),
        f"{par}{words.count(players, 'player')}",
        "Today's deal is ready.",
    ]
    return Screen(["\n".join(lines), [PLAY]], GOLD)
