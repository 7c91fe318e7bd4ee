import pytest

from bot.engine import Action, Duel, Rules
from bot.language import ENGLISH
from bot.render import duel, duel_table, sprites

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


@pytest.mark.parametrize(("player", "is_told"), [(1, True), (2, False)])
def test_only_the_player_whose_turn_it_is_is_told_to_hit(player, is_told, monkeypatch):
    written, lettering = [], sprites.lettering

    def note(text, *style):
        written.append(text)
        return lettering(text, *style)

    monkeypatch.setattr(sprites, "lettering", note)
    duel.picture(ENGLISH, Duel(Rules.CLASSIC).view(player), NAMES, True)
    assert ("Hit for your first card" in written) is is_told
