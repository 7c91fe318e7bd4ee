"""Lessons, hints, reviews and puzzles."""

from functools import partial

from bot.client import Bot
from bot.core.parts import DOORS, Door, Parts, Room
from bot.core.screen import Button, Style
from bot.db.database import Transaction
from bot.features.learn import presses, service
from bot.features.learn.hint_screens import with_hint_button
from bot.features.learn.review_screens import with_review_button
from bot.features.records.model import STATS, StatLines, Subject
from bot.features.solitaire.modes import BOARD_BUTTONS, ON_ASSESSED, RESULT_BUTTONS
from bot.language import Language
from cogs.learn.lessons import LessonsCog
from cogs.learn.puzzle import PuzzleCog
from cogs.learn.review import ReviewCog


def _learn(style: Style, lang: Language) -> Button:
    return Button(lang.say_as("button", "Learn"), presses.Learn(), style)


def _puzzle(lang: Language) -> Button:
    return Button(lang.say_as("button", "Puzzle"), presses.OpenPuzzle(), Style.BLUE)


def _stats(tx: Transaction, subject: Subject) -> StatLines:
    best = subject.counts["best_run"]
    line = subject.lang.say("**Best puzzle run:** {best}", best=best)
    return StatLines(runs=[line] if best else [])


def add_parts(parts: Parts) -> None:
    parts.add(BOARD_BUTTONS, with_hint_button)
    parts.add(RESULT_BUTTONS, with_review_button, order=10)
    parts.add(ON_ASSESSED, service.keep_mistakes)
    parts.add(STATS, _stats)
    parts.add(DOORS, Door(Room.WELCOME, partial(_learn, Style.BLUE)))
    parts.add(DOORS, Door(Room.HELP, partial(_learn, Style.BLUE)))
    parts.add(DOORS, Door(Room.RULES, partial(_learn, Style.GREEN)))
    parts.add(DOORS, Door(Room.MORE_HELP, _puzzle))


async def setup(bot: Bot) -> None:
    add_parts(bot.kit.parts)
    for cog in LessonsCog(bot.kit, bot.boards), PuzzleCog(bot.kit), ReviewCog(bot.kit):
        await bot.add_cog(cog)
