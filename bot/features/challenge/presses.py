"""The buttons of a challenge to friends."""

from dataclasses import dataclass

from bot.core.press import Press


@dataclass(frozen=True)
class ChallengeFriends(Press):
    name = "friends.ask"
    game: int


@dataclass(frozen=True)
class TakeChallenge(Press):
    name = "friends.play"
    challenge: int
