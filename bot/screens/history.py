"""A member's finished games."""

from bot.language import Language
from bot.model.calendar import Calendar
from bot.model.ids import began_at
from bot.model.rankings import PAGE
from bot.model.solitaires import History, Mode, SolitaireGame
from bot.render.names import points_name
from bot.screens import presses
from bot.screens.markup import lines, small
from bot.transport.screen import Button, Part, Screen


def history(lang: Language, found: History) -> Screen:
    heading = "### " + lang.say("Your games here")
    if not found.games:
        return Screen([lines(heading, lang.say("None yet. Finish a `/solitaire` or a `/daily`."))])
    numbered = list(enumerate(found.games, found.page * PAGE + 1))
    rows = [f"`{number:02}` {_row(lang, game, found.calendar)}" for number, game in numbered]
    hint = small(lang.say("Press a number to reopen that result, and its review."))
    buttons = [Button(f"{number:02}", presses.Reopen(game.id)) for number, game in numbered]
    parts: list[Part] = [lines(heading, *rows, hint), buttons[:5], buttons[5:]]
    if found.page or found.has_more:
        newer = presses.HistoryPage(found.page - 1) if found.page else None
        older = presses.HistoryPage(found.page + 1) if found.has_more else None
        parts.append(
            [
                Button(lang.say_as("button", "Newer"), newer),
                Button(lang.say_as("button", "Older"), older),
            ]
        )
    return Screen(parts)


def _row(lang: Language, game: SolitaireGame, calendar: Calendar) -> str:
    par = "–" if game.par is None else game.par
    result = lang.say("**{score}**, par {par}", score=points_name(lang, game.score or 0), par=par)
    day = game.day or calendar.day_at(began_at(game.id))
    return f"{result} · {_kind(lang, game)} · {lang.short_day(day)}"


def _kind(lang: Language, game: SolitaireGame) -> str:
    if game.mode is Mode.DAILY:
        return lang.say_as("history", "Daily")
    if game.mode is Mode.PARTY:
        return lang.say_as("history", "Party")
    if game.mode is Mode.CHALLENGE:
        return lang.say_as("history", "Challenge")
    if game.hinted:
        return lang.say_as("history", "Hinted")
    return lang.say_as("history", "Solo")
