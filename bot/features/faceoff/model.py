"""A face-off: two members play the same fresh cards, once each and in secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

from bot.features.contests.model import ContestSnapshot, Phase
from bot.features.solitaire.model import Board, completed
from bot.language import translatable

FACE_OFF = "face-off"  # The name of its mode, and of its owed work.
OPEN_SECONDS = 48 * 3600


class FaceOffDenial(Enum):
    FACE_OFF_IS_PUBLIC = translatable(
        "A face-off's card is public, and its boards are private. Leave out `private`."
    )
    FACE_OFF_CLOSED = translatable("That face-off has ended. Start another from `/help`.")
    FACED_SELF = translatable("You can't face yourself. Pick a friend, or play `/solitaire`.")
    FACED_BOT = translatable(
        "Bots don't play face-offs. Pick a member, or beat my par in `/solitaire`."
    )
    NOT_YOUR_FACE_OFF = translatable(
        "That face-off is between two other players. Start your own with `/solitaire against:`."
    )


@dataclass(frozen=True)
class FaceOffSnapshot(ContestSnapshot):
    """Its phase ends as OVER if it has a result, and otherwise as LAPSED.

    Both players are entrants from the start, and one who declines is marked as away.
    Its games are only those whose boards have been shown.
    """

    wins: Mapping[int | None, int] = field(default_factory=dict)  # The pair's; None counts ties.
    is_new: bool = False  # This request is to post its first card.
    pings_friend: bool = False  # That card does, unless its host has been pestering them.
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


def decided(face_off: FaceOffSnapshot, now: int, *, is_time_up: bool) -> FaceOffSnapshot:
    """The face-off ended, if both have played or its time is up."""
    if face_off.contest.phase.has_ended:
        return face_off
    as_played = face_off.current
    if is_time_up:  # A board that was shown counts, however little of it was played.
        face_off = replace(face_off, games=[completed(game, now) for game in face_off.games])
    scores = {game.user_id: game.score for game in face_off.games if game.score is not None}
    if len(scores) < 2 and not is_time_up:
        return face_off

    def merit(user_id: int) -> tuple[int, bool, int]:
        """A knockout's tie goes to the first to finish, and then to the most cards placed."""
        return scores[user_id], as_played[user_id].awaits_result, as_played[user_id].version

    best = max((user for user in face_off.entrants if user in scores), key=merit, default=None)
    has_winner = face_off.contest.mode.is_knockout or len(set(scores.values())) == 2
    phase = Phase.OVER if len(scores) == 2 else Phase.LAPSED
    return face_off.with_(phase=phase, winner_id=best if has_winner else None, ended_at=now)
