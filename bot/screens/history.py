"""A member's finished games. Their day and kind head each run of them, to keep the lines short."""

from itertools import groupby

from bot.language import Language
from bot.model.calendar import Calendar
from bot.model.history import FaceOff, History, PastDuel, PastSolitaire, Verdict
from bot.model.ids import began_at
from bot.model.solitaires import Mode
from bot.render.names import points_name
from bot.screens import presses
from bot.screens.markup import bold, lines, name, small
from bot.transport.screen import Button, Screen

_LONGEST_NAME = 16


def history(lang: Language, found: History) -> Screen:
    """One page. Each solitaire game has a number, whose button reopens it."""
    title = "### " + lang.say("Your games here")
    if not found.games:
        return Screen([lines(title, lang.say("None yet. Try `/solitaire`, `/daily` or `/duel`."))])
    rows: list[str] = []
    buttons: list[Button] = []
    for heading, games in groupby(found.games, lambda game: _heading(lang, game, found.calendar)):
        rows.append(small(heading))
        for game in games:
            if isinstance(game, PastDuel):
                rows.append(f"⚔️ {_duel(lang, game)}")
            else:
                buttons.append(Button(f"{len(buttons) + 1:02}", presses.Reopen(game.id)))
                rows.append(f"`{buttons[-1].label}` {_solitaire(lang, game)}")
    hint = small(lang.say("Press a number to reopen that game.")) if buttons else ""
    return Screen([lines(title, *rows), hint, buttons[:5], buttons[5:], _pages(lang, found)])


def _heading(lang: Language, game: PastSolitaire | PastDuel, calendar: Calendar) -> str:
    began = calendar.day_at(began_at(game.id))
    if isinstance(game, PastDuel):
        return f"{lang.short_day(began)} · {_kind_of_duel(lang, game)}"
    return f"{lang.short_day(game.day or began)} · {_kind_of_solitaire(lang, game)}"


def _kind_of_duel(lang: Language, duel: PastDuel) -> str:
    kind = lang.say_as("history", "Match") if duel.hands else lang.say_as("history", "Duel")
    if duel.opponent is None:
        return f"{kind} · {lang.say_as('history', 'Dealer')}"
    return f"{kind} · {name(duel.opponent, _LONGEST_NAME)}"


def _kind_of_solitaire(lang: Language, game: PastSolitaire) -> str:
    kind = {
        Mode.FREE: lang.say_as("history", "Hinted")
        if game.hinted
        else lang.say_as("history", "Solo"),
        Mode.DAILY: lang.say_as("history", "Daily"),
        Mode.PARTY: lang.say_as("history", "Party"),
        Mode.CHALLENGE: lang.say_as("history", "Challenge"),
        Mode.FACE_OFF: lang.say_as("history", "Face-off"),
    }[game.mode]
    if game.face_off and game.face_off.friend:
        return f"{kind} · {name(game.face_off.friend, _LONGEST_NAME)}"
    return kind


def _duel(lang: Language, duel: PastDuel) -> str:
    result = _verdict(lang, duel.verdict)
    if duel.hands:
        result += " {}–{}".format(*duel.hands)
    if duel.was_forfeited:
        # Translators: the loser resigned or ran out of time.
        return f"{bold(result)} · {lang.say_as('history', 'forfeit')}"
    return bold(result)


def _solitaire(lang: Language, game: PastSolitaire) -> str:
    if game.face_off:
        return _face_off(lang, game.score, game.face_off)
    score = points_name(lang, game.score)
    if game.par is None:
        return bold(score)
    return lang.say("**{score}**, par {par}", score=score, par=game.par)


def _face_off(lang: Language, score: int, other: FaceOff) -> str:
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
