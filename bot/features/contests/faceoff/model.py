"""A face-off: two members play the same fresh cards, once each and in secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.features.contests.model import ContestSnapshot, Phase
from bot.features.solitaire.model import Board, completed

OPEN_SECONDS = 48 * 3600


@dataclass(frozen=True)
class FaceOffSnapshot(ContestSnapshot):
    """Its phase ends as OVER if it has a result, and otherwise as LAPSED.

    Both players are entrants from the start, and one who declines is marked as away.
    Its games are only those whose boards have been shown.
    """

    wins: Mapping[int | None, int] = field(default_factory=dict)  # The pair's; None counts ties.
    is_new: bool = False  # This request is to post its first card, which pings the friend.
    board: Board | None = None  # Of the member who has just pressed, if they have one.

    @property
    def needs_message(self) -> bool:
        return self.is_new or self.contest.message_id is None

    @property
    def has_both_players(self) -> bool:
        """False once either of them is forgotten."""
        return bool(self.contest.host_id and self.contest.guest_id)

    def other(self, user_id: int) -> int:
        """The member's friend."""
        return next(player for player in self.entrants if player != user_id)


def decided(face_off: FaceOffSnapshot, now: int) -> FaceOffSnapshot:
    """The face-off ended, if both have played or its time is up."""
    contest, games = face_off.contest, face_off.games
    if contest.phase.has_ended:
        return face_off
    if now >= contest.deadline:
        games = [completed(game, now) for game in games]
        face_off = replace(face_off, games=games)
    scores = [(game.score, game.user_id) for game in games if game.score is not None]
    if len(scores) == 2:
        (lower, _), (higher, leader_id) = sorted(scores)
        winner_id = leader_id if higher > lower else None
        return face_off.with_(phase=Phase.OVER, winner_id=winner_id, ended_at=now)
    return face_off.with_(phase=Phase.LAPSED) if now >= contest.deadline else face_off
