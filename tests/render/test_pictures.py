"""Pictures against ones that were looked at. To accept a change, delete the file and run again."""

import io
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from bot.chat.components import pictures_of
from bot.language import ENGLISH
from tests.samples import samples

REVIEWED = Path(__file__).with_name("reviewed")
SCREENS = [
    "Board",
    "Daily result",
    "Blackjack lesson solved",
    "Mistake explained",
    "Compare",
    "Duel panel",
    "Duel result",
    "Share card",
    "Party podium",
    "Cup of 32, later",
]
_CLEARLY_DIFFERENT, _MOST_PIXELS = 96, 40  # Another FreeType may shade an edge differently.


@pytest.fixture(scope="module")
def screens():
    return samples(ENGLISH)


@pytest.mark.parametrize("name", SCREENS)
def test_a_picture_is_as_it_was_reviewed(screens, name):
    (picture,) = pictures_of(screens[name])
    drawn, path = (
        picture.draw(),
        REVIEWED / f"{name.lower().replace(',', '').replace(' ', '_')}.png",
    )
    if not path.exists():
        path.write_bytes(drawn)
        pytest.fail(f"Look at {path.name}, and commit it if it is right.")
    now, before = (Image.open(source).convert("RGB") for source in (io.BytesIO(drawn), path))
    assert now.size == before.size
    changes = ImageChops.difference(now, before).convert("L").histogram()
    assert sum(changes[_CLEARLY_DIFFERENT:]) <= _MOST_PIXELS
