"""Samples of a duel's screens."""

from dataclasses import replace

from bot.core.members import Member
from bot.core.screen import Screen
from bot.features.duel import presses
from bot.features.duel import screens as duel
from bot.features.duel.matches import Move
from bot.features.duel.model import DuelGame, DuelSnapshot, DuelStatus
from bot.features.duel.rule_sets import CASINO, CLASSIC
from bot.features.duel.words import duel_rules
from bot.language import Language
from tests.samples.made_up import ID, LATER
from tests.samples.transitions import Transitions

_HIT, _STAND = Move.HIT, Move.STAND
_MOVES = (presses.Hit, presses.Stand, presses.HitTo12)
_ENDS = ["Duel won", "Duel lost"]
_LEADS_TO = {
    "Duel table": ["Duel result"],
    "Duel table at first": [],
    "Duel with an ace": _ENDS,
    "Duel panel": _ENDS,
    "Duel first turn": ["Duel waiting"],
    "Duel dealer": ["Duel dealer lost"],
    "Match table": ["Match table, next hand", "Match result"],
    "Match table, next hand": ["Match table"],
    "Match panel": ["Match panel, next hand", "Match won"],
    "Match panel, next hand": ["Match panel"],
}
TRANSITIONS: Transitions = {
    **{(sample, move): after for sample, after in _LEADS_TO.items() for move in _MOVES},
    presses.DuelDealer: [],
    presses.ChallengeWinner: [],
    presses.DealerInstead: [],
    presses.ChangeTerms: ["Changed invitation"],
    presses.AcceptChanged: ["Match table"],
    presses.TryRules: ["Duel dealer"],
    presses.DuelRules: [],
    presses.MyHand: [],
    presses.Decline: [],
    presses.Withdraw: [],
    presses.Accept: ["Duel table"],
    ("Match invitation", presses.Accept): ["Match table"],
    presses.AskToResign: ["Duel resigning"],
    ("Match panel", presses.AskToResign): ["Match resigning later"],
    ("Match resigning later", presses.Refresh): ["Match panel"],
    ("Match panel, next hand", presses.AskToResign): ["Match resigning"],
    presses.Refresh: ["Duel panel"],
    ("Match resigning", presses.Refresh): ["Match panel, next hand"],
    presses.Resign: ["Duel lost", "Duel called off", "Match won"],
    presses.Rematch: ["Duel offered", "Duel first turn"],
    ("Duel result", presses.Rematch): ["Duel result, offered"],
    ("Duel result with runs", presses.Rematch): [],
    ("Duel result, offered", presses.Rematch): ["Duel table"],
    ("Match result", presses.Rematch): ["Match table"],
    ("Duel dealer lost", presses.Rematch): ["Duel dealer"],
    ("Match won", presses.Rematch): ["Match panel"],
    presses.WithdrawRematch: ["Duel lost"],
    ("Duel result, offered", presses.WithdrawRematch): ["Duel result"],
    presses.RefuseRematch: ["Duel won", "Duel lost"],
    ("Duel result, offered", presses.RefuseRematch): ["Duel result"],
}


def samples(lang: Language, members: list[Member]) -> dict[str, Screen]:
    first, second = members[:2]

    def seen(game: DuelGame, me: int | None = None, resigning: int | None = None) -> Screen:
        wins = {first.id: 2, None: 1}
        people = {1: first, 2: second}
        snapshot = DuelSnapshot(game, people, lang.code, wins=wins, resigning=resigning)
        return duel.panel(lang, snapshot, me) if me else duel.public(lang, snapshot)

    invited = DuelGame(ID, 1, 1, first.id, second.id, CASINO, LATER)
    on = replace(invited, status=DuelStatus.PLAYING)
    fresh = replace(on, rule_set=CLASSIC)
    playing = replace(on, draws=(1, 13, 6, 5, 8, 4), actions=(_HIT, _HIT))
    over = replace(
        playing, status=DuelStatus.OVER, winner=second.id, actions=(_HIT, _HIT, _STAND, _STAND)
    )
    offered = replace(over, rematch_by=first.id)
    # The first seat wins with 20, the second hand is drawn, and the first seat then goes bust.
    cards = (10, 9, 13, 9, 10, 12, 7, 7, 10, 4, 5, 11, 9, 2, 6, 8, 3)
    next_hand = replace(on, first_to=2, draws=cards, actions=(*[_STAND] * 4, _HIT, _STAND))
    later = replace(next_hand, draws=(*cards, 10, 5), actions=(*next_hand.actions, _HIT, _HIT))
    won = replace(
        later, status=DuelStatus.OVER, winner=first.id, actions=(*later.actions, _STAND, _STAND)
    )
    return {
        "Duel invitation": seen(invited),
        "Changed invitation": seen(
            replace(invited, changes_of_terms=1, first_to=2, run=3, run_seat=2)
        ),
        "Lapsed invitation": seen(replace(invited, status=DuelStatus.LAPSED)),
        "Duel table": seen(playing),
        "Duel table at first": seen(fresh),
        "Duel with an ace": seen(replace(fresh, draws=(1, 5, 10, 3), actions=(_HIT,) * 4), 1),
        "Duel result with runs": seen(replace(over, run=2, run_seat=2, ended_run=4)),
        "Duel first turn": seen(fresh, 1),
        "Duel waiting": seen(replace(fresh, draws=(7,), actions=(Move.HIT_TO_12,)), 1),
        "Duel panel": seen(playing, 1),
        "Duel resigning": seen(playing, 1, resigning=1),
        "Duel result": seen(over),
        "Duel result, offered": seen(offered),
        "Duel won": seen(over, 2),
        "Duel lost": seen(over, 1),
        "Duel offered": seen(offered, 1),
        "Duel called off": seen(replace(fresh, status=DuelStatus.CALLED_OFF), 1),
        "Duel dealer": seen(replace(playing, dealer_seat=2)),
        "Duel dealer lost": seen(replace(over, dealer_seat=2)),
        "Duel rules": duel_rules(lang),
        "Match invitation": seen(replace(invited, first_to=2, player2=None)),
        "Match table": seen(later),
        "Match table, next hand": seen(next_hand),
        "Match panel": seen(later, 1),
        "Match panel, next hand": seen(next_hand, 1),
        "Match resigning": seen(next_hand, 1, resigning=1),
        "Match resigning later": seen(later, 1, resigning=1),
        "Match result": seen(won),
        "Match won": seen(won, 1),
    }
