"""Samples of a party's screens."""

from dataclasses import replace

from bot.core.members import Member, Player
from bot.core.screen import Pings, Screen
from bot.features.contests.model import Contest, ContestSnapshot, Entrant, Phase
from bot.features.party import presses
from bot.features.party import public_screens as party_public
from bot.features.party import screens as party_private
from bot.features.solitaire.model import SolitaireGame
from bot.language import Language
from cogs.party import PARTY_MODE
from tests.samples.made_up import ID, LATER, PARTS, game_of
from tests.samples.transitions import Transitions

TRANSITIONS: Transitions = {
    presses.CallParty: [],
    presses.Join: [],
    presses.Leave: [],
    presses.DealNext: ["Party scoreboard"],
    presses.MyBoard: [],
    presses.PlaceInParty: ["Party result", "Party end"],
    presses.PartyAgain: [],
}


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    entrants = {member.id: Entrant(member, Player()) for member in members}
    lobby = Contest(ID, PARTY_MODE, 1, 1, members[0].id, lang.code, LATER, rounds=3, minutes=5)
    finished = [replace(game_of(m, n), mode=PARTY_MODE) for n, m in enumerate(members)]
    midway = [game_of(m, n, placed=16 - n * 3 % 14) for n, m in enumerate(members)]

    def at(phase: Phase, rounds: int, games: list[SolitaireGame]) -> ContestSnapshot:
        played = [
            replace(game, mode=PARTY_MODE, round=n + 1, contest_id=ID)
            for n in range(rounds)
            for game in games
        ]
        return ContestSnapshot(
            replace(lobby, phase=phase, round=rounds), entrants, played, lang.code
        )

    reveal = at(Phase.REVEAL, 2, finished)
    over, playing = at(Phase.OVER, 3, finished), at(Phase.PLAYING, 1, midway)
    night = replace(at(Phase.LOBBY, 0, []), defender=members[1]).with_(is_night=True, host_id=None)
    won_night = replace(over, defender=members[1]).with_(is_night=True, winner_id=members[0].id)
    link, last = "https://discord.com/channels/1/1/1", members[-1].id
    return {
        "Game night lobby": party_public.message(lang, night),
        "Game night podium": party_public.message(lang, won_night),
        "Party board": party_private.private_message(lang, playing, members[1].id, PARTS),
        "Party end": party_private.private_message(lang, over, members[1].id, PARTS),
        "Party call": replace(party_private.call(playing, [last], link), pings=Pings()),
        "Party lobby": party_public.message(lang, at(Phase.LOBBY, 0, [])),
        "Party scoreboard": party_public.message(lang, playing),
        "Party reveal": party_public.message(lang, reveal),
        "Party result": party_private.private_message(lang, reveal, members[1].id, PARTS),
        "Party podium": party_public.message(lang, over),
    }
