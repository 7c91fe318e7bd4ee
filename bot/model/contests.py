"""Parties and challenges: deals that several members each play once, under one public message."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from bot.model.people import Member, Player
from bot.model.rankings import ranks
from bot.model.solitaires import Board, Mode, SolitaireGame, Status

MOST_PLAYERS = 50


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    REVEAL = "reveal"
    OVER = "over"
    LAPSED = "lapsed"

    @property
    def has_ended(self) -> bool:
        return self in (Phase.OVER, Phase.LAPSED)


@dataclass(frozen=True)
class Contest:
    id: int
    mode: Mode
    place_id: int
    channel_id: int
    host_id: int | None  # None once nobody is left, or the host of a challenge is forgotten.
    locale: str  # Of whoever began it.
    deadline: int  # When its phase ends.
    phase: Phase = Phase.LOBBY
    rounds: int = 1
    minutes: int = 0  # For each of a party's deals.
    round: int = 0
    deck: str = field(default="", repr=False)  # Of the latest round.
    message_id: int | None = None
    next_id: int | None = None  # The party that Play again opened.
    revision: int = 0  # Counts every change but the players' moves.
    ticked_at: int | None = None  # From its clock.


@dataclass(frozen=True)
class Entrant:
    member: Member
    player: Player
    is_away: bool = False  # They placed nothing in the last deal, so this one does not wait.


@dataclass(frozen=True)
class Result:
    rank: int
    member: Member
    points: int


@dataclass(frozen=True)
class ContestSnapshot:
    contest: Contest
    entrants: Mapping[int, Entrant]  # In order of joining.
    games: Sequence[SolitaireGame]
    locale: str  # Of its public message.

    @property
    def current(self) -> dict[int, SolitaireGame]:
        """Each member's game in the latest round."""
        return {game.user_id: game for game in self.games if game.round == self.contest.round}

    @property
    def par(self) -> int | None:
        return next((game.par for game in self.current.values() if game.par is not None), None)

    def board_of(self, game: SolitaireGame) -> Board:
        entrant = self.entrants[game.user_id]
        contest = self.contest
        return Board(game, entrant.player, entrant.member, contest.deadline, contest.rounds)

    def awaited(self) -> list[SolitaireGame]:
        """The games of the latest round that it does not end without."""
        games = self.current.values()
        return [game for game in games if game.moves or not self.entrants[game.user_id].is_away]

    def round_results(self) -> list[Result]:
        """The ranking of the latest round's ended games that have a score."""
        return self._ranked(list(self.current.values()))

    def totals(self) -> list[Result]:
        return self._ranked(self.games)

    def _ranked(self, games: Sequence[SolitaireGame]) -> list[Result]:
        """Those who tie are listed in the order in which they joined."""
        points: Counter[int] = Counter()
        for game in games:
            if game.status is not Status.PLAYING and game.score is not None:
                points[game.user_id] += game.score
        scored = [(user_id, points[user_id]) for user_id in self.entrants if user_id in points]
        ordered = sorted(scored, key=lambda row: -row[1])
        places = ranks([total for _, total in ordered])
        return [
            Result(rank, self.entrants[user_id].member, total)
            for rank, (user_id, total) in zip(places, ordered, strict=True)
        ]
