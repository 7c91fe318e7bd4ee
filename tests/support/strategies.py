"""Hypothesis strategies for games."""

from hypothesis import strategies as st

from bot.engine import Action, Deck, Duel, Rules, Solitaire
from bot.engine.cards import ALL_CARDS

decks = st.permutations(ALL_CARDS).map(Deck)
rule_sets = st.builds(Rules, st.booleans(), st.booleans(), st.booleans())
# Low cards come often, so that hands grow long before they bust.
numbers = st.one_of(st.integers(1, 3), st.integers(1, 13))


@st.composite
def solitaires(draw, fewest_moves=0, most_moves=20):
    game = Solitaire(draw(decks))
    order = draw(st.permutations(range(1, 21)))
    for slot in order[: draw(st.integers(fewest_moves, most_moves))]:
        if not game.is_over:
            game = game.place(slot)
    return game


@st.composite
def duels(draw):
    duel = Duel.deal(draw(rule_sets), lambda: draw(numbers))
    for action in draw(st.lists(st.sampled_from(Action), max_size=12)):
        if not duel.is_over:
            duel = duel.play(duel.turn, action, lambda: draw(numbers))
    return duel
