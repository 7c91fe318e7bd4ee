"""A cup, its clock and its bracket."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from typing import NamedTuple

from bot.core.games import GameRef
from bot.core.members import Member
from bot.core.owed import HOUR
from bot.engine import SolitaireView
from bot.features.contests.model import Phase
from bot.language import translatable

# Its kinds of owed work. The last is also the name of its mode.
CUP, CUP_CLOCK, CUP_PAIR = "cup", "cup clock", "cup pair"
FEWEST, MOST = 3, 32
WEEK = 7 * 24 * HOUR  # A cup that is out of reach for this long is called off.
_LATE = 120  # Seconds. A check that comes later than this shows that the bot was held up.
_AFTER_AN_OUTAGE = 10 * 60  # The least time that is left.


class Downtime(NamedTuple):
    """What the bot knows of the time since a cup's last check."""

    lost: int | None  # Seconds in which nobody could play. None if that may have been all of it.
    back_at: int  # When the latest outage ended.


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
    is_out_of_reach: bool = False  # That is why it was called off.
    champion_id: int | None = None

    @property
    def due_at(self) -> int:
        return min(self.deadline, self.checked_at + HOUR)

    @property
    def is_time_up(self) -> bool:
        return self.checked_at >= self.deadline

    @property
    def round_topic(self) -> str:
        """What a round's message is stored under. In another channel, it is announced again."""
        return f"round {self.round} in {self.channel_id}"

    def checked(self, now: int, downtime: Downtime) -> "Cup":
        """Its players can play now, and they get back the time in which they could not."""
        lost, back_at = downtime
        if lost is None or now > self.due_at + _LATE:
            lost, back_at = now - self.checked_at, now
        deadline = max(self.deadline + lost, back_at + _AFTER_AN_OUTAGE)
        return replace(self, checked_at=now, deadline=deadline)


class Ending(StrEnum):
    """How a pair was decided. The values are stored."""

    BYE = "bye"
    PLAYED = "played"
    NO_SHOW = "no-show"
    LEFT = "left"


@dataclass(frozen=True)
class Pair:
    """A missing player is a bye, someone who did not go on, or someone who was forgotten."""

    round: int
    number: int
    first_id: int | None
    second_id: int | None
    contest_id: int | None = None  # Of its face-off, if it had two players.
    ending: Ending | None = None
    winner_id: int | None = None
    first_score: int | None = None  # Both are None until it is decided.
    second_score: int | None = None
    ended_by: int | None = None  # The player whose last move decided it, and who saw the result.

    @property
    def is_decided(self) -> bool:
        return self.ending is not None

    @property
    def players(self) -> list[int]:
        return [user_id for user_id in (self.first_id, self.second_id) if user_id]


class Entrant(NamedTuple):
    member: Member
    joined_by: int
    seed: int | None = None
    has_left: bool = False  # By their own choice, or by being unranked.


@dataclass(frozen=True)
class CupSnapshot:
    cup: Cup
    entrants: Mapping[int, Entrant]  # In order of joining.
    pairs: Sequence[Pair]
    locale: str
    final: Sequence[tuple[Member, SolitaireView]] = ()  # Its boards, the champion's first.
    stopped_for: int = 0  # Seconds that will be given back, because its round is unannounced.

    @property
    def ref(self) -> GameRef:
        cup = self.cup
        where = cup.channel_id, cup.message_id
        return GameRef(CUP, cup.id, cup.place_id, cup.revision, *where, self.locale)

    @property
    def ends_at(self) -> int:
        return self.cup.deadline + self.stopped_for

    def pairs_in(self, number: int) -> list[Pair]:
        return [pair for pair in self.pairs if pair.round == number]

    @property
    def current(self) -> list[Pair]:
        return self.pairs_in(self.cup.round)

    def is_there(self, user_id: int | None) -> bool:
        return (
            user_id is not None and user_id in self.entrants and not self.entrants[user_id].has_left
        )

    @property
    def still_in(self) -> list[int]:
        if self.cup.phase is Phase.LOBBY:
            return list(self.entrants)
        return [
            user_id
            for pair in self.current
            for user_id in filter(self.is_there, pair.players)
            if user_id == pair.winner_id or not pair.is_decided
        ]

    @property
    def awaits_crowning(self) -> bool:
        """Whether the final is decided. Discord is asked first if its winner is still a member."""
        is_final = self.cup.phase is Phase.PLAYING and len(self.current) == 1
        return is_final and self.current[0].is_decided

    @property
    def champion(self) -> Member | None:
        return self.entrants[self.cup.champion_id].member if self.cup.champion_id else None


def first_round(seeded: Sequence[int]) -> list[Pair]:
    """The best seed meets the worst, and the best two can meet only in the final."""
    order = [0]
    while len(order) < len(seeded):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return paired(1, [seeded[seed] if seed < len(seeded) else None for seed in order])


def paired(number: int, players: Sequence[int | None]) -> list[Pair]:
    neighbours = zip(players[::2], players[1::2], strict=True)
    return [Pair(number, position, *two) for position, two in enumerate(neighbours)]


def bye(pair: Pair) -> Pair:
    return replace(pair, ending=Ending.BYE, winner_id=next(iter(pair.players), None))


class CupDenial(Enum):
    NEEDS_THE_BOT = translatable(
        "A cup needs me as a member of this server. `/settings` has the link that adds me."
    )
    CANNOT_POST = translatable(
        "A cup needs me to post here. Give me **View Channel** and **Send Messages** in this "
        "channel, or use `/cup` in another."
    )
    SIGN_UP_ENDED = translatable("Sign-up for this cup has ended. Wait for the next one.")
    FULL = translatable("This cup is full. Wait for the next one.")
    UNRANKED = translatable("You're unranked here, so you can't join a cup. Ask an admin.")
    TOO_FEW = translatable("A cup needs three players. Wait for more to join, or cancel it.")
    NOT_IN = translatable("You're not in this cup any more, or never joined it.")
    THROUGH = translatable("You're through to the next round. I'll ping you when it begins.")
