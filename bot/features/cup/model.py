"""A cup, its bracket, and who wins a pair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from bot.core.games import GameRef, Kind
from bot.core.members import Member
from bot.core.owed import HOUR
from bot.engine import SolitaireView
from bot.features.contests.model import Phase
from bot.features.solitaire.model import SolitaireGame
from bot.language import translatable

FEWEST, MOST = 3, 32
_CHECKS = 12  # In each phase at least. An outage that falls between two is not noticed.
_LATE = 120  # Seconds. A check that comes later than this shows that earlier tries failed.


@dataclass(frozen=True)
class Cup:
    id: int
    place_id: int
    channel_id: int
    name: str  # Empty if it was given none.
    deadline: int  # Of its sign-up, or of its round.
    checked_at: int  # When its players were last known to be able to play.
    signup_hours: int
    round_hours: int
    phase: Phase = Phase.LOBBY
    round: int = 0
    message_id: int | None = None
    revision: int = 0

    @property
    def length(self) -> int:
        """Of its present phase, in seconds."""
        return HOUR * (self.round_hours if self.round else self.signup_hours)

    @property
    def due_at(self) -> int:
        return min(self.deadline, self.checked_at + min(HOUR, self.length // _CHECKS))

    @property
    def is_time_up(self) -> bool:
        return self.checked_at >= self.deadline

    def checked(self, now: int, *, was_announced: bool) -> "Cup":
        """Time runs only while checks pass, and only once the players have been told."""
        if now < self.due_at:
            return self
        is_lost = now > self.due_at + _LATE or not was_announced
        return replace(
            self, checked_at=now, deadline=self.deadline + (now - self.checked_at) * is_lost
        )


@dataclass(frozen=True)
class Pair:
    """A missing player is a bye, someone who did not go on, or someone who was forgotten."""

    round: int
    number: int
    first_id: int | None
    second_id: int | None
    contest_id: int | None = None  # Of its face-off, if it had two players.
    is_decided: bool = False
    winner_id: int | None = None
    first_score: int | None = None  # Both are None until it is decided.
    second_score: int | None = None

    @property
    def players(self) -> list[int]:
        return [user_id for user_id in (self.first_id, self.second_id) if user_id]


class Entrant(NamedTuple):
    member: Member
    joined_by: int
    seed: int | None = None


@dataclass(frozen=True)
class CupSnapshot:
    cup: Cup
    entrants: Mapping[int, Entrant]  # In order of joining.
    pairs: Sequence[Pair]
    locale: str
    final: Sequence[tuple[Member, SolitaireView]] = ()  # Its boards, the champion's first.

    @property
    def ref(self) -> GameRef:
        cup = self.cup
        where = cup.channel_id, cup.message_id
        return GameRef(Kind.CUP, cup.id, cup.place_id, cup.revision, *where, self.locale)

    def pairs_in(self, number: int) -> list[Pair]:
        return [pair for pair in self.pairs if pair.round == number]

    @property
    def current(self) -> list[Pair]:
        return self.pairs_in(self.cup.round)

    @property
    def still_in(self) -> list[int]:
        return [
            user_id
            for pair in self.current
            for user_id in pair.players
            if user_id == pair.winner_id or not pair.is_decided
        ]

    @property
    def champion(self) -> Member | None:
        is_won = self.cup.phase is Phase.OVER and self.still_in
        return self.entrants[self.still_in[0]].member if is_won else None


def round_topic(cup: Cup) -> str:
    """What a round's one message is stored under."""
    return f"round {cup.round}"


def first_round(seeded: Sequence[int]) -> list[Pair]:
    """The best seed meets the worst, and the best two can meet only in the final."""
    order = [0]
    while len(order) < len(seeded):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return paired(1, [seeded[seed] if seed < len(seeded) else None for seed in order])


def paired(number: int, players: Sequence[int | None]) -> list[Pair]:
    neighbours = zip(players[::2], players[1::2], strict=True)
    return [Pair(number, position, *two) for position, two in enumerate(neighbours)]


def decided(pair: Pair, games: Sequence[SolitaireGame]) -> Pair:
    """From the games that have a score. In a tie the first to finish wins, or else the upper."""
    by_player = {game.user_id: game for game in games}
    played = [by_player[user_id] for user_id in pair.players if user_id in by_player]
    best = max(played, key=lambda game: (game.score, game.awaits_result), default=None)
    scores = {game.user_id: game.score for game in played}
    return replace(
        pair,
        is_decided=True,
        winner_id=best.user_id if best else None,
        first_score=scores.get(pair.first_id or 0),
        second_score=scores.get(pair.second_id or 0),
    )


def walkover(pair: Pair) -> Pair:
    return replace(pair, is_decided=True, winner_id=next(iter(pair.players), None))


class CupDenial(Enum):
    NEEDS_THE_BOT = translatable(
        "A cup needs me as a member of this server. `/settings` has the link that adds me."
    )
    SIGN_UP_ENDED = translatable("Sign-up for this cup has ended. Try `/daily` meanwhile.")
    FULL = translatable("This cup is full. Try `/daily` meanwhile.")
    UNRANKED = translatable("You're unranked here, so you can't join a cup. Ask an admin.")
    TOO_FEW = translatable("A cup needs three players. Wait for more to join, or cancel it.")
    NOT_IN = translatable("You have no game in this round of the cup. Try `/daily` meanwhile.")
    THROUGH = translatable("You're through to the next round. I'll ping you when it begins.")
