"""Contests: deals that several members each play once, under one public message."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

from bot.core.games import GameRef
from bot.core.lists import Result, ranks
from bot.core.members import Member, Player
from bot.features.solitaire.model import Board, SolitaireGame, Status
from bot.features.solitaire.modes import Mode

PARTY = "party"  # The mode of a game night's contest too, which is stored under another name.
MOST_PLAYERS = 50


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    REVEAL = "reveal"
    OVER = "over"
    LAPSED = "lapsed"
    CALLED_OFF = "called off"  # A game night, by an admin, before it began.

    @property
    def has_ended(self) -> bool:
        return self in (Phase.OVER, Phase.LAPSED, Phase.CALLED_OFF)


@dataclass(frozen=True)
class Contest:
    id: int
    mode: Mode
    place_id: int
    channel_id: int
    host_id: int | None  # None on a game night, and once a challenge's host is forgotten.
    locale: str  # Of whoever began it.
    deadline: int  # When its phase ends.
    phase: Phase = Phase.LOBBY
    rounds: int = 1
    minutes: int = 0  # For each of a party's deals.
    round: int = 0
    deck: str = field(default="", repr=False)  # Of the latest round.
    message_id: int | None = None
    revision: int = 0  # Counts every change but the players' moves.
    since: int = 0  # When its lobby opened, or its deal's clock last started.
    cut_at: int | None = None  # When the deal stops waiting for idle players.
    is_night: bool = False
    role_id: int | None = None  # Whom a game night's lobby pings.
    defender_id: int | None = None  # Who won the game night before.
    guest_id: int | None = None  # The friend in a face-off.
    winner_id: int | None = None  # Of a game night or a face-off, unless it was a tie.
    ended_at: int | None = None  # Of a face-off.
    moved_to: int | None = None  # The channel to which a game night's lobby has gone.

    @property
    def due_at(self) -> int:
        return self.cut_at or self.deadline

    def board_for(self, user_id: int, game_id: int) -> SolitaireGame:
        """A new game on the latest round's cards."""
        return SolitaireGame(
            game_id,
            self.place_id,
            user_id,
            self.deck,
            self.mode,
            contest_id=self.id,
            round=self.round,
        )

    def ref(self, locale: str) -> GameRef:
        """Only a party's deal has a running clock."""
        is_running = self.mode.has_clock and self.phase is Phase.PLAYING
        return GameRef(
            self.mode.name,
            self.id,
            self.place_id,
            self.revision,
            self.channel_id,
            self.message_id,
            locale,
            page=self.round,
            due_at=None if self.phase.has_ended else self.due_at,
            running_since=self.since if is_running else None,
        )


@dataclass(frozen=True)
class Entrant:
    member: Member
    player: Player
    is_away: bool = False  # They placed nothing in the last deal, so this one waits less.
    joined_by: int = 0  # The id of the request, which gives the order of joining.
    is_ranked: bool = True  # An unranked member can play a game night, but not win it.


@dataclass(frozen=True)
class ContestSnapshot:
    contest: Contest
    entrants: Mapping[int, Entrant]  # In order of joining.
    games: Sequence[SolitaireGame]
    locale: str  # Of its public message.
    defender: Member | None = None

    @property
    def ref(self) -> GameRef:
        has_quorum = self.contest.is_night and len(self.entrants) > 1
        is_watched = has_quorum or self.contest.phase is Phase.REVEAL
        return replace(self.contest.ref(self.locale), is_watched=is_watched)

    def with_(self, **changes: Any) -> Self:
        """The same, with these changes to its contest."""
        return replace(self, contest=replace(self.contest, **changes))

    @property
    def members(self) -> list[Member]:
        """All whom its messages may name."""
        entered = [entrant.member for entrant in self.entrants.values()]
        return [self.defender, *entered] if self.defender else entered

    @cached_property
    def current(self) -> dict[int, SolitaireGame]:
        """Each member's game in the latest round."""
        return {game.user_id: game for game in self.games if game.round == self.contest.round}

    @property
    def par(self) -> int | None:
        return next((game.par for game in self.current.values() if game.par is not None), None)

    def board_of(self, game: SolitaireGame) -> Board:
        entrant = self.entrants[game.user_id]
        contest = self.contest
        return Board(
            game,
            entrant.player,
            entrant.member,
            contest.deadline,
            contest.rounds,
            cut_at=contest.cut_at,
        )

    def unfinished(self) -> list[SolitaireGame]:
        """The games of the latest round that are still in play."""
        return [game for game in self.current.values() if game.status is Status.PLAYING]

    def without_score(self, results: Sequence[Result]) -> list[Member]:
        """Those who were dealt in and are not among the results, because they placed nothing."""
        unscored = {user for user, game in self.current.items() if game.score is None}
        unlisted = unscored - {row.member.id for row in results}
        return [entrant.member for user, entrant in self.entrants.items() if user in unlisted]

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
        scored = [
            (user_id, points[user_id])
            for user_id, entrant in self.entrants.items()
            if user_id in points and (entrant.is_ranked or not self.contest.is_night)
        ]
        ordered = sorted(scored, key=lambda row: -row[1])
        ranked = ranks([total for _, total in ordered])
        return [
            Result(rank, self.entrants[user_id].member, total)
            for rank, (user_id, total) in zip(ranked, ordered, strict=True)
        ]
