"""Samples of a party's screens."""

from dataclasses import replace

from bot.language import Language
from bot.model.contests import Contest, ContestSnapshot, Entrant, Phase
from bot.model.people import Member, Player
from bot.model.solitaires import (
    Mode,
    SolitaireGame,
)
from bot.screens import (
    party,
)
from bot.screens.samples.made_up import ID, LATER, game_of
from bot.transport.screen import Screen


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    entrants = {member.id: Entrant(member, Player()) for member in members}
    lobby = Contest(ID, Mode.PARTY, 1, 1, members[0].id, lang.code, LATER, rounds=3, minutes=5)
    finished = [replace(game_of(m, n), mode=Mode.PARTY) for n, m in enumerate(members)]
    midway = [game_of(m, n, placed=16 - n * 3 % 14) for n, m in enumerate(members)]

    def at(phase: Phase, rounds: int, games: list[SolitaireGame]) -> ContestSnapshot:
        played = [
            replace(game, round=n + 1, contest_id=ID) for n in range(rounds) for game in games
        ]
        return ContestSnapshot(
            replace(lobby, phase=phase, round=rounds), entrants, played, lang.code
        )

    reveal = at(Phase.REVEAL, 2, finished)
    return {
        "Party lobby": party.message(lang, at(Phase.LOBBY, 0, [])),
        "Party scoreboard": party.message(lang, at(Phase.PLAYING, 1, midway)),
        "Party reveal": party.message(lang, reveal),
        "Party result": party.own(lang, reveal, reveal.current[members[1].id]),
        "Party podium": party.message(lang, at(Phase.OVER, 3, finished)),
    }
