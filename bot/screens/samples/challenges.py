"""Samples of challenges and face-offs."""

from bot.language import Language
from bot.model.contests import Contest, ContestSnapshot, Entrant, Phase
from bot.model.people import Member, Player
from bot.model.solitaires import (
    Mode,
)
from bot.screens import (
    challenge,
)
from bot.screens.samples.made_up import ID, LATER, game_of
from bot.transport.screen import Screen


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    entrants = {member.id: Entrant(member, Player()) for member in members}
    contest = Contest(
        ID, Mode.CHALLENGE, 1, 1, members[0].id, lang.code, LATER, Phase.PLAYING, round=1
    )
    games = [game_of(member, number) for number, member in enumerate(members)]
    return {
        "Challenge card": challenge.card(lang, ContestSnapshot(contest, entrants, games, lang.code))
    }
