"""Every way the engine says no. Each message is fit to show a player."""


class Refusal(ValueError):
    """Something the rules do not allow."""


class BadCard(Refusal):
    """The text or number is not a card."""


class BadDeck(Refusal):
    """The cards cannot be dealt: one repeats, or there are too few."""


class UnknownSlot(Refusal):
    """The board has no such slot."""


class SlotTaken(Refusal):
    """The slot already holds a card."""


class NotYourTurn(Refusal):
    """It is the other player's turn."""


class GameOver(Refusal):
    """The game has ended."""

    def __init__(self, message: str = "The game is over.") -> None:
        super().__init__(message)
