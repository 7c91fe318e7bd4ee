"""Samples of boards, results, lessons and help."""

from dataclasses import replace

from bot.coach import hints, reviews
from bot.language import Language
from bot.model.people import Member, Player
from bot.model.solitaires import (
    Board,
    Comparison,
    Mode,
    Standing,
)
from bot.screens import (
    board,
    compare,
    guide,
    lessons,
    privacy,
    result,
)
from bot.screens.samples.made_up import DAY, ID, LATER, game_of
from bot.transport.screen import Screen


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    me, rival = members[:2]
    playing = Board(game_of(me, placed=8), Player(), me)
    finished = Board(game_of(me, 1), Player(), me)
    daily_game = replace(game_of(me), mode=Mode.DAILY, day=DAY)
    daily = Board(daily_game, Player(), me, standing=Standing(2, 14, 5, LATER, None))
    coach = reviews.play(finished.game.state.deck).view()
    return {
        "Board": board.playing(lang, playing, after=ID),
        "Text board": board.playing(lang, replace(playing, player=Player(as_text=True))),
        "Hint warning": board.hint_warning(lang, playing),
        "Hint": board.hinted(lang, playing.with_hint(), hints.hint(playing.game.view)),
        "Quit question": board.quit_question(lang, playing),
        "Result": result.result(lang, finished),
        "Daily result": result.result(lang, daily),
        "Share card": result.share_card(lang, daily),
        "Help": guide.help_screen(lang, has_company=True),
        "Rules": guide.solitaire_rules(lang),
        "Lesson": lessons.lesson(lang, 0, as_text=False),
        "Lesson solved": lessons.solved(lang, 0, 13, as_text=False),
        "Forget question": privacy.question(lang, me.id),
        "Compare": compare.compare(lang, Comparison(finished, game_of(rival), rival), coach),
    }
