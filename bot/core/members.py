"""What is known of a member."""

from dataclasses import dataclass

from bot.core.visit import Visit

_FIRST_GAMES = 3


@dataclass(frozen=True, slots=True)
class Member:
    """A member as last seen in one place. The name is None until they are seen there."""

    id: int
    name: str | None = None
    locale: str | None = None
    username: str | None = None  # Loaded only for a picture.

    @staticmethod
    def of(visit: Visit) -> "Member":
        return Member(visit.user_id, visit.name, visit.locale, visit.username)


@dataclass(frozen=True, slots=True)
class Player:
    """What follows a member from place to place."""

    as_text: bool = False
    games: int = 0

    @property
    def is_new(self) -> bool:
        return self.games < _FIRST_GAMES

    @property
    def is_in_first_game(self) -> bool:
        return self.games == 0


@dataclass(frozen=True)
class Tally:
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @staticmethod
    def of(user_id: int, winner_id: int | None) -> "Tally":
        """What one game for two adds to a player's tally."""
        if winner_id is None:
            return Tally(draws=1)
        return Tally(wins=1) if winner_id == user_id else Tally(losses=1)
