"""The learned tables behind the coach's estimate of a position."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
SHIPPED = Path(__file__).with_name("weights.npz")


class Weights(NamedTuple):
    """An estimate is a sum of table entries plus one hidden layer of rectified units."""

    by_stage: Floats  # [hand state, cells filled, discards used]
    by_aces: Floats  # [hand state, aces unseen]
    by_needed: Floats  # [hand state, unseen cards that make it 21]
    crossing: Floats  # [row state, column state], for each free cell
    hand_in: Floats  # [hand state, unit]
    stage_in: Floats  # [cells filled, discards used, unit]
    unseen_in: Floats  # [card, how many are unseen, unit]
    out: Floats  # [unit]
    lift: Floats  # [cards played]: what searching adds to the estimates of plain play

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, **self._asdict())


@cache
def load(path: Path = SHIPPED) -> Weights:
    """Read plain arrays; nothing in the file can run as code."""
    with np.load(path, allow_pickle=False) as arrays:
        return Weights(**arrays)
