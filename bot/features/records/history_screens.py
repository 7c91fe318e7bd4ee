"""A member's finished games. Their day and kind head each run of them, to keep the lines short."""

from collections.abc import Mapping
from itertools import groupby

from bot.core.calendar import Calendar
from bot.core.markup import bold, lines, names, small
from bot.core.screen import Button, Screen
from bot.features.records import presses
from bot.features.records.model import (
    FaceOff,
    History,
    PastDuel,
    PastSolitaire,
    Verdict,
    opponent_in,
)
from bot.language import Language
from bot.render.names import points_name

_LONGEST_NAME = 16


def history(lang: Language, found: History) -> Screen:
    """One page. Each solitaire game has a number, whose button reopens it."""
    title = "### " + lang.say("Your games here")
    if not found.games:
        return Screen([lines(title, lang.say("None yet. Try `/solitaire` or `/duel`."))])
    rows: list[str] = []
    buttons: list[Button] = []
    called = names([*found.namesakes, *filter(None, map(opponent_in, found.games))], _LONGEST_NAME)
    runs = groupby(found.games, lambda game: _heading(lang, game, found.calendar, called))
    for heading, games in runs:
        rows.append(small(heading))
        for game in games:
            if isinstance(game, PastDuel):
                rows.append(f"⚔️ {_duel(lang, game)}")
            else:
                buttons.append(Button(f"{len(buttons) + 1:02}", presses.Reopen(game.id)))
                rows.append(f"`{buttons[-1].label}` {_solitaire(lang, game)}")
    hint = small(lang.say("Press a number to reopen that game.")) if buttons else ""
    return Screen([lines(title, *rows), hint, buttons[:5], buttons[5:], _pages(lang, found)])


def _heading(
    lang: Language, game: PastSolitaire | PastDuel, calendar: Calendar, called: Mapping[int, str]
) -> str:
    day = calendar.day_at(game.ended_at)
    if isinstance(game, PastSolitaire) and game.day:
        day = game.day
    facts = [lang.short_day(day), _kind(lang, game)]
    if opponent := opponent_in(game):
        facts.append(called[opponent.id])
    elif isinstance(game, PastDuel):
        facts.append(lang.say_as("history", "Dealer"))
    return " · ".join(facts)


def _kind(lang: Language, game: PastSolitaire | PastDuel) -> str:
    if isinstance(game, PastDuel):
        return lang.say_as("history", "Match") if game.hands else lang.say_as("history", "Duel")
    if game.hinted:
        return lang.say_as("history", "Hinted")
    return game.mode.label(lang)


def _duel(lang: Language, duel: PastDuel) -> str:
    result = _verdict(lang, duel.verdict)
    if duel.was_forfeited:
        # Translators: the loser resigned or ran out of time.
        return f"{bold(result)} · {lang.say_as('history', 'forfeit')}"
    return bold("{} {}–{}".format(result, *duel.hands) if duel.hands else result)


def _solitaire(lang: Language, game: PastSolitaire) -> str:
    if game.face_off:
        return _face_off(lang, game.score, game.face_off)
    score = points_name(lang, game.score)
    if game.par is None:
        return bold(score)
    return lang.say("**{score}**, par {par}", score=score, par=game.par)


def _face_off(lang: Language, score: int, other: FaceOff) -> str:
    if other.verdict and other.score is None:
        # Translators: one player never came, or left, so the other went through.
        return f"{bold(_verdict(lang, other.verdict))} · {lang.say_as('history', 'walkover')}"
    if other.verdict:
        return bold(f"{_verdict(lang, other.verdict)} {score}–{other.score}")
    points = bold(points_name(lang, score))
    return f"{points} · {lang.say_as('history', 'waiting')}" if other.is_open else points


def _verdict(lang: Language, verdict: Verdict) -> str:
    return {
        Verdict.WON: lang.say_as("history", "Won"),
        Verdict.LOST: lang.say_as("history", "Lost"),
        Verdict.TIED: lang.say_as("history", "Tied"),
    }[verdict]


def _pages(lang: Language, found: History) -> list[Button]:
    if not found.page and not found.has_more:
        return []
    newer = presses.HistoryPage(found.page - 1) if found.page else None
    older = presses.HistoryPage(found.page + 1) if found.has_more else None
    return [
        Button(lang.say_as("button", "Newer"), newer),
        Button(lang.say_as("button", "Older"), older),
    ]
