"""What a duel's client says about each new state."""

from bot.console import words
from bot.console.protocol import Absence, State
from bot.console.terminal import Style, say
from bot.engine import Action, DuelView, Ending
from bot.engine.cards import value_of
from bot.engine.duel import PLAYERS, other


def narrate(state: State, me: int) -> None:
    """Tell the player what has just happened."""
    view = state.view
    if state.absence:
        _absence(view, state.absence)
    elif view.actions:
        _last_move(view, me)
    else:
        _opening(view, me)
    if view.outcome:
        _ending(view, me)
    elif view.turn != me:
        say(f"Waiting for Player {other(me)}...")


def _card(view: DuelView, number: int) -> str:
    name = words.rank_name(number)
    worth = "1 or 11" if number == 1 and view.rules.soft_aces else value_of(number)
    return f"{'an' if name[0] in 'A8' else 'a'} {name}{'' if name.isdigit() else f' ({worth})'}"


def _opening(view: DuelView, me: int) -> None:
    if optional := words.optional_rules(view.rules):
        say(f"Rules: {', '.join(optional)}.")
    if mine := [_card(view, card) for card in view.hand(me) if card]:
        say(f"You were dealt {' and '.join(mine)}.")
    _face_up(view, other(me))


def _face_up(view: DuelView, player: int) -> None:
    if view.rules.face_up and (hand := view.hand(player)) and hand[0]:
        say(f"Player {player} shows {_card(view, hand[0])}.")


def _last_move(view: DuelView, me: int) -> None:
    mover, action = 2 - len(view.actions) % 2, view.actions[-1]
    hand = view.hand(mover)
    if mover != me:
        say(f"Player {mover} took a {action.capitalize()}.")
        if action is Action.HIT and len(hand) == 1:
            _face_up(view, mover)
    elif action is Action.STAND:
        say(f"Chose to Stand at {view.total(me).value}.")
    elif hand and hand[-1]:
        say(f"Drew {_card(view, hand[-1])}.")


def _absence(view: DuelView, absence: Absence) -> None:
    if view.outcome and view.outcome.winner:
        how = "ran out of time" if absence is Absence.TIMEOUT else "disconnected"
        say(f"Player {other(view.outcome.winner)} {how}.", Style.YELLOW)


def _ending(view: DuelView, me: int) -> None:
    assert view.outcome
    winner = view.outcome.winner
    if winner and view.outcome.ending is Ending.BUST:
        say(f"Player {other(winner)} went over 21.")
    say("Game Over.", Style.BOLD)
    for player in PLAYERS:
        say(f"Player {player}'s Score: {view.total(player).value}")
    if winner:
        say(f"Player {winner} won!", Style.GREEN if winner == me else Style.RED)
    else:
        say("It's a draw!", Style.BOLD)
