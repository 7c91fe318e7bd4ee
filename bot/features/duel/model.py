"""A duel, from its invitation to its rematch."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import cached_property

from bot.core.games import GameRef
from bot.core.members import Member
from bot.features.duel.matches import Match, Move
from bot.features.duel.rule_sets import RuleSet
from bot.language import translatable

DUEL = "duel"  # Its kind of owed work.
TURN_SECONDS = 3 * 60
REMINDER_SECONDS = 60
NOBODY = 0  # Takes the seat of a player who was forgotten.


class DuelStatus(StrEnum):
    INVITED = "open"
    PLAYING = "playing"
    OVER = "over"
    CALLED_OFF = "called off"  # Left with nothing at stake, or a turn could not be shown.
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    CLOSED = "closed"  # The same two began another duel.
    ABANDONED = "abandoned"  # A player was forgotten. It is stored until its messages say so.

    @property
    def was_dealt(self) -> bool:
        return self in (DuelStatus.PLAYING, DuelStatus.OVER, DuelStatus.CALLED_OFF)


@dataclass(frozen=True)
class DuelGame:
    id: int
    place_id: int
    channel_id: int
    player1: int
    player2: int | None  # None while anyone may accept.
    rule_set: RuleSet
    deadline: int  # When the answer or move that it is waiting for becomes overdue.
    status: DuelStatus = DuelStatus.INVITED
    locale: str | None = None  # Of whoever began it.
    message_id: int | None = None
    dealer_seat: int | None = None
    draws: tuple[int, ...] = ()  # Of all its hands, as the actions are.
    actions: tuple[Move, ...] = ()
    forfeited_by: int | None = None
    resigned: bool = False
    winner: int | None = None
    rematch_by: int | None = None
    rematch_id: int | None = None
    revision: int = 0  # Counts every change, where the version counts only moves.
    series_id: int | None = None  # For a rematch, the first duel that used its messages.
    is_reminded: bool = False  # The player to move has been pinged.
    first_to: int = 1
    declined_by: int | None = None  # The seat that turned down the last offer of a rematch.
    seat_to_call: int | None = None  # Of a player who had waited so long that they get a ping.
    ended_at: int | None = None
    is_first_win: bool = False  # Its winner, a member, had won no duel here when it ended.
    changes_of_terms: int = 0  # Made on its invitation.
    run: int = 0  # For how many opponents a player holds the table; at its end, the winner.
    run_seat: int | None = None
    ended_run: int = 0  # For how many its loser had held it.

    @cached_property
    def match(self) -> Match:
        draw = iter(self.draws).__next__
        match = Match.deal(self.rule_set.rules, self.first_to, draw)
        for move in self.actions:
            match = match.play(move, draw)
        if self.forfeited_by and self.status is DuelStatus.OVER:
            return match.forfeit(self.forfeited_by)
        return match

    @property
    def turn(self) -> int | None:
        """The seat that is to play."""
        return self.match.hand.turn if self.status is DuelStatus.PLAYING else None

    @property
    def is_at_stake(self) -> bool:
        """Whether a card has been drawn. Before that, leaving gives nobody a win."""
        return bool(self.draws)

    @property
    def may_resign(self) -> bool:
        """Forbid resigning dealt cards before the first move, so that friends cannot farm wins."""
        return bool(self.actions or self.dealer_seat) or not self.is_at_stake

    def loses_by_idling(self, seat: int) -> bool:
        """A player with no move and no card may never have seen the duel, so they get no loss."""
        return self.is_at_stake and (self.rule_set.rules.two_cards or seat in self.match.movers)

    @property
    def version(self) -> int:
        return len(self.actions)

    @property
    def seats(self) -> dict[int, int]:
        """The user in each seat that is taken."""
        if self.player2 is None:
            return {1: self.player1}
        return {1: self.player1, 2: self.player2}

    @property
    def members(self) -> dict[int, int]:
        """The seat of each player who is not the dealer."""
        return {user: seat for seat, user in self.seats.items() if seat != self.dealer_seat}

    @property
    def stays_on(self) -> int | None:
        """Whom a bystander may challenge: the winner, or after a draw whoever holds the table."""
        if self.status is not DuelStatus.OVER or self.dealer_seat:
            return None
        return self.winner or (self.seats[self.run_seat] if self.run_seat else None)

    @property
    def left_to_right(self) -> list[int]:
        """The seats in an order that a rematch keeps, though it swaps them."""
        return sorted(self.seats, key=lambda seat: (seat == self.dealer_seat, self.seats[seat]))

    @property
    def is_waiting(self) -> bool:
        """Whether its deadline is still to be kept."""
        if self.status in (DuelStatus.INVITED, DuelStatus.PLAYING):
            return True
        return self.rematch_by is not None and self.rematch_id is None

    @property
    def due_at(self) -> int | None:
        """When its reminder or its deadline comes."""
        if self.status is DuelStatus.PLAYING and not self.is_reminded:
            return self.deadline - REMINDER_SECONDS
        return self.deadline if self.is_waiting else None


@dataclass(frozen=True)
class DuelSnapshot:
    """A duel with all that its messages show, and what the request that loaded it did."""

    duel: DuelGame
    people: Mapping[int, Member]  # By seat.
    locale: str  # Of its public message.
    text_seats: frozenset[int] = frozenset()  # Those who chose text in place of pictures.
    wins: Mapping[int | None, int] = field(default_factory=dict)  # By winner; None for draws.
    ping: int | None = None  # Whom a new invitation mentions.
    has_just_ended: bool = False
    resigning: int | None = None  # The seat that is asked whether it means to resign.
    was_outdated: bool = False  # The press was for an earlier turn, and was not played.

    def __post_init__(self) -> None:
        if self.duel.status is DuelStatus.OVER and not self.wins:
            raise ValueError("A finished duel needs its head-to-head, in which it counts itself.")

    @property
    def ref(self) -> GameRef:
        duel, is_on = self.duel, self.duel.status is DuelStatus.PLAYING
        address = duel.channel_id, duel.message_id
        return GameRef(
            DUEL,
            duel.id,
            duel.place_id,
            duel.revision,
            *address,
            self.locale,
            follows=duel.series_id,
            due_at=duel.due_at,
            running_since=duel.deadline - TURN_SECONDS if is_on else None,
        )


class DuelDenial(Enum):
    NOT_YOUR_DUEL = translatable(
        "That duel is between two other players. Start your own with `/duel`."
    )
    NOT_YOUR_INVITATION = translatable(
        "That invitation isn't yours to answer. Make your own with `/duel`."
    )
    NOT_YOUR_TURN = translatable("It's not your turn yet. Wait for the other player to move.")
    OWN_INVITATION = translatable(
        "That's your own invitation. Wait for an answer, or press **Withdraw**."
    )
    NOT_YOUR_TERMS = translatable(
        "Only whoever invited can change the rules. Make your own invitation with `/duel`."
    )
    NOT_A_BYSTANDER = translatable("That is for those who watched. You two have **Rematch**.")
    INVITED_SELF = translatable("You can't duel yourself. Pick another member, or pick me.")
    INVITED_BOT = translatable(
        "Other bots can't play. Pick a member, or pick me to duel the dealer."
    )
    ONLY_THE_DEALER = translatable(
        "Only I can play you here. Use `/duel` alone, or invite them in a chat that you share."
    )
    YOU_ARE_BUSY = translatable(
        "You're in another duel. Finish it first; `/duel` brings back your hand."
    )
    THEY_ARE_BUSY = translatable(
        "They're in another duel right now. Press again when it has ended."
    )
