"""Samples of challenges and face-offs."""

from dataclasses import replace

from bot.core.lists import Result
from bot.core.members import Member, Player
from bot.core.screen import Screen
from bot.features.challenge import screens as challenge
from bot.features.challenge.model import MOST_LISTED, Challenge
from bot.features.challenge.presses import ChallengeFriends, TakeChallenge
from bot.features.contests.model import Contest, Entrant, Phase
from bot.features.faceoff import screens as faceoff
from bot.features.faceoff.model import FaceOffSnapshot, decided
from bot.features.faceoff.presses import DeclineFaceOff, FaceOffAgain, PlayFaceOff
from bot.features.solitaire.presses import CompareInContest
from bot.language import Language
from cogs.challenge import CHALLENGE_MODE
from cogs.faceoff import FACE_OFF_MODE
from tests.samples.made_up import ID, LATER, game_of
from tests.samples.transitions import Transitions

_LINK = "https://discord.com/channels/1/2/3"
TRANSITIONS: Transitions = {
    ChallengeFriends: [],
    TakeChallenge: ["Challenge closed"],
    CompareInContest: [],
    PlayFaceOff: ["Face-off won", "Face-off lapsed"],
    DeclineFaceOff: ["Face-off declined"],  # It is gone once both have started.
    FaceOffAgain: [],
}


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    return _challenges(lang, members) | _face_offs(lang, *members[:2])


def _challenges(lang: Language, members: list[Member]) -> dict[str, Screen]:
    host = members[0]
    contest = Contest(ID, CHALLENGE_MODE, 1, 1, host.id, lang.code, LATER, Phase.PLAYING, round=1)
    leaders = [Result(n + 1, member, 46 - n) for n, member in enumerate(members[:MOST_LISTED])]
    taken = Challenge(contest, lang.code, (host, 46), leaders, len(members))
    tied = [leaders[0], Result(1, members[1], 46)]
    cards = {
        "Challenge new": replace(taken, leaders=leaders[:1], scores=1),
        "Challenge card": taken,
        "Challenge tied": replace(taken, leaders=tied, scores=2),
        "Challenge closed": replace(taken, contest=replace(contest, phase=Phase.OVER)),
    }
    screens = {title: challenge.message(lang, card) for title, card in cards.items()}
    return screens | {"Challenge with its board on show": challenge.still_on_show(lang, _LINK)}


def _face_offs(lang: Language, host: Member, guest: Member) -> dict[str, Screen]:
    contest = Contest(ID, FACE_OFF_MODE, 1, 1, host.id, lang.code, LATER, Phase.PLAYING, round=1)
    contest = replace(contest, guest_id=guest.id)
    entrants = {member.id: Entrant(member, Player()) for member in (host, guest)}
    new = FaceOffSnapshot(contest, entrants, [], lang.code)
    rivals = replace(new, wins={host.id: 3, guest.id: 2, None: 1})
    first = game_of(host)
    half_played = replace(rivals, games=[first, game_of(guest, 1, placed=5)])
    over = decided(replace(rivals, games=[first, game_of(guest, 1)]), 0, is_time_up=False)
    declining = {**entrants, guest.id: Entrant(guest, Player(), is_away=True)}
    cards = {
        "Face-off new": new,
        "Face-off played by one": replace(new, games=[first]),
        "Face-off half played": half_played,
        "Face-off won": over,
        "Face-off tie": decided(
            replace(new, games=[first, game_of(guest)], wins={None: 1}), 0, is_time_up=False
        ),
        "Face-off timed out": decided(half_played, LATER, is_time_up=True),
        "Face-off lapsed": decided(replace(new, games=[first]), LATER, is_time_up=True),
        "Face-off declined": replace(new, entrants=declining).with_(phase=Phase.LAPSED),
        "Face-off forgotten": new.with_(phase=Phase.LAPSED, guest_id=None),
    }
    return {title: faceoff.message(lang, card) for title, card in cards.items()} | {
        "Face-off ping": faceoff.result_ping(lang, over, host.id, _LINK),
        "Face-off already open": faceoff.already_open(lang, _LINK),
    }
