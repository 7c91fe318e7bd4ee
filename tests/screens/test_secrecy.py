from dataclasses import replace

from bot.ui import duel as screens
from bot.ui.delivery import deliver
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.service import DuelGame
from tests.support.strategies import numbers


async def sent(screen):
    """All that Discord would get: components, file names, alt text and picture bytes."""

    async def post(view, files):
        return view.to_components(), [(f.filename, f.description, f.fp.read()) for f in files]

    return await deliver(screen, post, True), await deliver(screen, post, False)


@given(st.sampled_from(["Classic", "Casino"]), st.lists(st.booleans(), max_size=6), st.data())
async def test_nothing_public_or_the_opponents_depends_on_a_secret_card(rules, hits, data):
    actions = ["hit" if hit or turn % 2 else "stand" for turn, hit in enumerate(hits)]
    opening = [1, 2, 1, 2] if rules == "Casino" else []
    owners = opening + [turn % 2 + 1 for turn, action in enumerate(actions) if action == "hit"]
    face_up = len(opening) // 2
    draws = [data.draw(numbers) for _ in owners]
    game = DuelGame(1, 2, 3, 11, 12, rules, 0, "playing", actions=" ".join(actions))

    def dealt(redrawn_for):
        cards = [
            data.draw(numbers) if n >= face_up and owner in redrawn_for else card
            for n, (owner, card) in enumerate(zip(owners, draws, strict=True))
        ]
        for player in 1, 2:
            assume(sum(min(c, 10) for c, o in zip(cards, owners, strict=True) if o == player) <= 21)
        return replace(game, draws=" ".join(map(str, cards)))

    actual = dealt([])
    assert await sent(screens.table(actual, {})) == await sent(screens.table(dealt([1, 2]), {}))
    assert await sent(screens.panel(actual, 11)) == await sent(screens.panel(dealt([2]), 11))
    assert await sent(screens.panel(actual, 12)) == await sent(screens.panel(dealt([1]), 12))
