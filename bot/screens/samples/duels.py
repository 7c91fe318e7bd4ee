"""Samples of a duel's screens."""

from dataclasses import replace

from bot.engine import Action
from bot.language import Language
from bot.model.duels import DuelGame, DuelSnapshot, DuelStatus, RuleSet
from bot.model.people import Member
from bot.screens import (
    duel,
    guide,
)
from bot.screens.samples.made_up import ID, LATER
from bot.transport.screen import Screen


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    first, second = members[:2]
    invited = DuelGame(ID, 1, 1, first.id, second.id, RuleSet.CASINO, LATER)
    playing = replace(
        invited, status=DuelStatus.PLAYING, draws=(1, 13, 6, 5, 3, 4), actions=(Action.HIT,) * 2
    )
    over = replace(playing, status=DuelStatus.OVER, actions=playing.actions + (Action.STAND,) * 2)

    def of(game: DuelGame) -> DuelSnapshot:
        return DuelSnapshot(game, {1: first, 2: second}, lang.code, wins={first.id: 2, None: 1})

    return {
        "Duel challenge": duel.table(lang, of(invited)),
        "Duel table": duel.table(lang, of(playing)),
        "Duel panel": duel.panel(lang, of(playing), 1),
        "Duel result": duel.table(lang, of(over)),
        "Duel rules": guide.duel_rules(lang),
    }
