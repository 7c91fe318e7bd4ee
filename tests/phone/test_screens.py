"""Every sample screen, in every language, in a browser as wide as a phone."""

import os
from dataclasses import replace

import pytest
import pytest_asyncio

from bot.core.markup import lines
from bot.core.press import Press
from bot.core.screen import Button, Screen
from bot.engine import Deck, Solitaire
from bot.engine.cards import ALL_CARDS
from bot.features.solitaire import presses
from bot.features.solitaire.widgets import board_picture, prompt
from bot.language import ENGLISH, codes, language_for
from tests.phone.faults import faults, lands_above, layout_faults, second_taps, survey
from tests.phone.page import MEMBERS, Box, Drawn, open_page
from tests.samples import MODULES, samples
from tests.support.browser import CHROMIUM
from tests.support.games import DECK

in_one_browser = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def page():
    if not CHROMIUM and not os.getenv("CI"):
        pytest.skip("Chromium is not installed")
    async with open_page() as opened:
        yield opened


@in_one_browser
async def test_every_screen_fits_a_phone_and_forgives_a_second_tap(page):
    found = [
        f"{code} {name}: {fault}"
        for code in codes()
        for name, fault in faults(await survey(page, language_for(code)))
    ]
    assert not found, "\n".join(found)


@in_one_browser
async def test_no_card_or_move_makes_the_board_taller_than_its_samples(page):
    after_a_discard = Solitaire(Deck.parse("10H " + DECK), (20,)).view()
    views = [replace(after_a_discard, card=card) for card in ALL_CARDS]
    for lang in map(language_for, codes()):
        prompts = lines(*(prompt(lang, view) for view in views))
        screen = Screen([board_picture(lang, after_a_discard, prompts)])
        (drawn,) = await page.measure([(screen, True)], lang)
        assert len(drawn.lines) > 52 and not [line for line in drawn.lines if line.wraps]


@in_one_browser
async def test_help_fits_450_pixels(page):
    for lang in map(language_for, codes()):
        (drawn,) = await page.measure([(samples(lang, MEMBERS)["Help"], False)], lang)
        assert drawn.height <= 450, lang.code


@in_one_browser
async def test_a_screen_that_shrinks_and_a_tap_that_undoes_are_noticed(page):
    ask, back = Button("Quit", presses.AskToQuit(1, 0)), Button("Stay", presses.ShowBoard(1))
    screens = [[[ask], "\n".join(["A line."] * 20)], [[back]]]
    before, after = await page.measure([(Screen(parts), False) for parts in screens], ENGLISH)
    assert lands_above(before, before.buttons[0][1], after)
    assert [held for held, _ in second_taps(before, *before.buttons[0], after)] == ["top"]


@in_one_browser
async def test_each_kind_of_fault_is_noticed(page):
    move, ask = Button("01", presses.PlaceCard(1, 0, 1)), Button("Quit", presses.AskToQuit(1, 0))
    tall = "\n".join(["A line."] * 25)
    faulty = {
        "px tall": [tall, [move]],
        "row wraps": [[Button("A long label")] * 3],
        "list wraps: 1.": ["`1.` short\n`1.` " + "long " * 9],
        "list wraps: Christopher": ["-# Christopher · " + "long " * 9],
        "list wraps: long": ["- " + "long " * 9],
        "too wide": ["```\n" + "x" * 40 + "\n```"],
    }
    sound = [[[ask]], [[move], tall[:50]], [tall[:50], [move]], [tall[:50], [move], tall[:50]]]
    wanted = [(Screen(parts), False) for parts in [*faulty.values(), *sound]]
    *drawings, before, above, below, between = await page.measure(wanted, ENGLISH)
    for words, drawn in zip(faulty, drawings, strict=True):
        (fault,) = layout_faults(drawn)
        assert words in fault
    for after, ends in (above, ["top"]), (below, ["bottom"]), (between, []):
        assert not list(layout_faults(after))
        assert [held for held, _ in second_taps(before, *before.buttons[0], after)] == ends


def test_no_sample_hides_another_of_the_same_name():
    names = [name for module in MODULES for name in module.samples(ENGLISH, MEMBERS)]
    assert sorted(names) == sorted(set(names))


def test_a_press_must_say_where_it_leads():
    drawn = Drawn(100, [[(Button("New", Press()), Box(0, 0, 40, 32))]], [], [], False)
    assert faults({("New", False): drawn}) == [("New", "no TRANSITIONS says where Press leads")]


@in_one_browser
@pytest.mark.parametrize(
    ("names", "most"),
    [
        (["Duel table", "Duel panel"], 720),
        (["Match table", "Match panel"], 720),
        (["More help"], 520),
        (["Recap"], 520 + 26),  # With a line of reminders.
    ],
)
async def test_what_is_seen_together_fits_its_height(page, names, most):
    lang = language_for("en")
    found = samples(lang, MEMBERS)
    drawn = await page.measure([(found[name], False) for name in names], lang)
    assert sum(screen.height for screen in drawn) <= most
