import json

from hypothesis import given
from hypothesis import strategies as st

from bot.console.narration import narrate
from bot.console.protocol import (
    LINE_LIMIT,
    Decoder,
    Move,
    Reason,
    State,
    Unreadable,
    decode,
    encode,
)
from bot.engine import Action, Duel
from tests.support.strategies import duels

junk = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 14) | st.floats() | st.text() | st.just("\x1b[2J"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@given(duels(), st.sampled_from([1, 2]))
def test_a_state_reads_back_and_scores_no_secret_hand(duel, player):
    state = State(duel.view(player))
    assert decode(encode(state)) == state
    scores = json.loads(encode(state))["scores"]
    assert (scores[2 - player] is None) == (None in state.view.hand(3 - player))


def test_the_longest_game_fits_on_a_line():
    longest = Duel(hands=((1,) * 21, (1,) * 21), actions=(Action.HIT, Action.STAND) * 44)
    assert len(encode(State(longest.view(1)))) < LINE_LIMIT


@given(duels(), st.data())
def test_a_damaged_state_is_unreadable_or_safe_to_narrate(duel, data):
    fields = json.loads(encode(State(duel.view(1))))
    fields[data.draw(st.sampled_from(sorted(fields)))] = data.draw(junk)
    message = decode(json.dumps(fields).encode())
    assert "\\x1b" not in repr(message)
    if not isinstance(message, Unreadable):
        narrate(message, 1)


@given(
    st.lists(st.binary(max_size=40) | st.just(b"[" * 1000) | st.just(b"x" * 3000)),
    st.integers(1, 5000),
)
def test_each_line_gives_one_result_however_the_stream_is_cut(lines, size):
    lines = [line.replace(b"\n", b"") for line in lines]
    stream = b"".join(line + b"\n" for line in lines) + encode(Move(Action.HIT))
    decoder = Decoder()
    found = [m for at in range(0, len(stream), size) for m in decoder.feed(stream[at : at + size])]
    reasons = [Reason.LINE_TOO_LONG if len(line) > 1024 else Reason.BAD_MESSAGE for line in lines]
    assert found == [*map(Unreadable, reasons), Move(Action.HIT)]
