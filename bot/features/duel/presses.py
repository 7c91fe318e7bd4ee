"""The buttons of duels."""

from dataclasses import dataclass

from bot.core.press import Press


@dataclass(frozen=True)
class DuelDealer(Press):
    name = "duel.dealer"


@dataclass(frozen=True)
class DealerInstead(Press):
    """The dealer, on the terms of an invitation that has lapsed."""

    name = "duel.instead"
    rules: int
    first_to: int


@dataclass(frozen=True)
class Accept(Press):
    name = "duel.accept"
    duel: int


@dataclass(frozen=True)
class AcceptChanged(Press):
    """Accept, once the invitation's terms have been changed."""

    name = "duel.agree"
    duel: int
    changes: int


@dataclass(frozen=True)
class ChangeTerms(Press):
    name = "duel.terms"
    duel: int
    rules: int  # Its position in `RULE_SETS`.
    first_to: int


@dataclass(frozen=True)
class ChallengeWinner(Press):
    name = "duel.next"
    duel: int


@dataclass(frozen=True)
class TryRules(Press):
    """A rematch with the dealer on other rules."""

    name = "duel.try"
    duel: int
    rules: int


@dataclass(frozen=True)
class Decline(Press):
    name = "duel.decline"
    duel: int


@dataclass(frozen=True)
class Withdraw(Press):
    name = "duel.withdraw"
    duel: int


@dataclass(frozen=True)
class Hit(Press):
    name = "duel.hit"
    is_move = True
    duel: int
    version: int


@dataclass(frozen=True)
class HitTo12(Press):
    name = "duel.twelve"
    is_move = True
    duel: int
    version: int


@dataclass(frozen=True)
class Stand(Press):
    name = "duel.stand"
    is_move = True
    duel: int
    version: int


@dataclass(frozen=True)
class MyHand(Press):
    name = "duel.hand"
    duel: int


@dataclass(frozen=True)
class Refresh(Press):
    name = "duel.look"
    duel: int


@dataclass(frozen=True)
class AskToResign(Press):
    name = "duel.ask"
    duel: int


@dataclass(frozen=True)
class Resign(Press):
    name = "duel.resign"
    duel: int


@dataclass(frozen=True)
class Rematch(Press):
    name = "duel.rematch"
    duel: int


@dataclass(frozen=True)
class RefuseRematch(Press):
    name = "duel.enough"
    duel: int


@dataclass(frozen=True)
class DuelRules(Press):
    name = "duel.rules"


@dataclass(frozen=True)
class WithdrawRematch(RefuseRematch):
    name = "duel.withdrawn"


@dataclass(frozen=True)
class InviteToDuel(Press):
    name = "duel.invite"
    friend: int
