import pytest

from bot.engine import Action, Duel, Rules
from bot.language import ENGLISH
from bot.render import duel, duel_table

NAMES = {1: "Ann", 2: "Bob"}


def played(*hands):
    """A Classic hand in which each player has stood after drawing these cards."""
    game, left = Duel(Rules.CLASSIC), [list(hand) for hand in hands]
    while not game.is_over:
        cards = left[game.turn - 1]
        game = game.play(game.turn, Action.HIT if cards else Action.STAND, lambda: cards.pop(0))  # noqa: B023
    return game


@pytest.mark.parametrize(
    ("hands", "card"),
    [
        (([10, 9, 5], [4]), (1, 2)),  # The card that went bust.
        (([5, 4], [10, 2, 3]), (2, 0)),  # The ten was enough.
        (([10, 8], [10, 2, 7]), (2, 2)),
        (([7], [7]), None),
    ],
)
def test_the_showdown_marks_the_card_that_decided_it(hands, card):
    assert duel.deciding_card(played(*hands).view()) == card


@pytest.mark.parametrize("count", [14, 15, 21])
def test_the_longest_hands_can_be_drawn(count):
    game = Duel(Rules.CLASSIC)
    for _ in range(2 * count):
        game = game.play(game.turn, Action.HIT, lambda: 1)
    pictures = [duel.picture(ENGLISH, game.view(player), NAMES, True) for player in (1, None)]
    pictures.append(duel_table.picture(ENGLISH, game.view(), NAMES, 1, ""))
    assert all(picture.startswith(b"\x89PNG") for picture in pictures)
