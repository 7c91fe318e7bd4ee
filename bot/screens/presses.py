"""Every button. Posted messages hold their names and numbers, so neither may ever change."""

from dataclasses import dataclass

from bot.model.rankings import Period
from bot.transport.press import Press

# Solitaire.


@dataclass(frozen=True)
class PlaceCard(Press):
    name = "sol.place"
    game: int
    version: int
    slot: int


@dataclass(frozen=True)
class Hint(Press):
    name = "sol.hint"
    game: int
    version: int


@dataclass(frozen=True)
class WarnOfHint(Press):
    name = "sol.warn"
    game: int
    version: int


@dataclass(frozen=True)
class AskToQuit(Press):
    name = "sol.ask"
    game: int
    version: int


@dataclass(frozen=True)
class Quit(Press):
    name = "sol.quit"
    game: int
    version: int


@dataclass(frozen=True)
class ShowBoard(Press):
    name = "sol.show"
    game: int


@dataclass(frozen=True)
class PlayAgain(Press):
    name = "sol.again"
    game: int


@dataclass(frozen=True)
class StartSolitaire(Press):
    name = "sol.start"


@dataclass(frozen=True)
class Compare(Press):
    name = "sol.compare"
    game: int


@dataclass(frozen=True)
class SolitaireRules(Press):
    name = "sol.rules"


@dataclass(frozen=True)
class PlayDaily(Press):
    name = "daily.play"


@dataclass(frozen=True)
class Share(Press):
    name = "daily.share"
    game: int


# Learning.


@dataclass(frozen=True)
class Review(Press):
    name = "sol.review"
    game: int


@dataclass(frozen=True)
class ReviewSummary(Press):
    name = "review.top"
    game: int


@dataclass(frozen=True)
class RetryMistake(Press):
    name = "review.try"
    game: int
    mistake: int


@dataclass(frozen=True)
class PickInReview(Press):
    name = "review.pick"
    game: int
    mistake: int
    slot: int


@dataclass(frozen=True)
class CoachBoard(Press):
    name = "review.coach"
    game: int


@dataclass(frozen=True)
class Learn(Press):
    name = "learn.open"


@dataclass(frozen=True)
class ShowLesson(Press):
    name = "learn.show"
    lesson: int


@dataclass(frozen=True)
class PickInLesson(Press):
    name = "learn.pick"
    lesson: int
    slot: int


@dataclass(frozen=True)
class HistoryPage(Press):
    name = "history.page"
    page: int


@dataclass(frozen=True)
class Reopen(Press):
    name = "history.open"
    game: int


@dataclass(frozen=True)
class OpenPuzzle(Press):
    name = "puzzle.open"


@dataclass(frozen=True)
class NextPuzzle(Press):
    name = "puzzle.next"


@dataclass(frozen=True)
class PickInPuzzle(Press):
    name = "puzzle.pick"
    puzzle: int
    slot: int


# Parties and challenges.


@dataclass(frozen=True)
class CallParty(Press):
    name = "party.call"


@dataclass(frozen=True)
class Join(Press):
    name = "party.join"
    party: int


@dataclass(frozen=True)
class Leave(Press):
    name = "party.leave"
    party: int


@dataclass(frozen=True)
class DealNext(Press):
    name = "party.deal"
    party: int
    after_round: int


@dataclass(frozen=True)
class MyBoard(Press):
    name = "party.board"
    party: int


@dataclass(frozen=True)
class PlaceInParty(Press):
    name = "party.place"
    game: int
    version: int
    slot: int


@dataclass(frozen=True)
class PartyAgain(Press):
    name = "party.again"
    party: int


@dataclass(frozen=True)
class ChallengeFriends(Press):
    name = "friends.ask"
    game: int


@dataclass(frozen=True)
class TakeChallenge(Press):
    name = "friends.play"
    challenge: int


@dataclass(frozen=True)
class PlaceInChallenge(PlaceCard):
    name = "friends.place"  # Release 1.0 would take a challenge's game for one that was quit.


@dataclass(frozen=True)
class CompareInContest(Press):
    name = "contest.compare"
    contest: int
    round: int


# Duels.


@dataclass(frozen=True)
class DuelDealer(Press):
    name = "duel.dealer"


@dataclass(frozen=True)
class Accept(Press):
    name = "duel.accept"
    duel: int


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
    duel: int
    version: int


@dataclass(frozen=True)
class Stand(Press):
    name = "duel.stand"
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
class Resign(Press):
    name = "duel.resign"
    duel: int


@dataclass(frozen=True)
class Rematch(Press):
    name = "duel.rematch"
    duel: int


@dataclass(frozen=True)
class DuelRules(Press):
    name = "duel.rules"


# Records and privacy.


@dataclass(frozen=True)
class RankingTab(Press):
    name = "rank.table"
    asker: int
    period: Period


@dataclass(frozen=True)
class RankingPage(Press):
    name = "rank.page"
    asker: int
    period: Period
    page: int


@dataclass(frozen=True)
class SeasonPage(Press):
    name = "rank.month"
    asker: int
    year: int
    month: int
    page: int


@dataclass(frozen=True)
class Forget(Press):
    name = "forget.yes"
    member: int


@dataclass(frozen=True)
class Keep(Press):
    name = "forget.no"
