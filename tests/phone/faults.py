"""What a screen must not do on a phone."""

import re
from itertools import product

from bot.chat.components import pictures_of
from tests.phone.harmless import HARMLESS, UNDONE_BY
from tests.phone.page import MEMBERS, NAMES, Box
from tests.samples import MODULES, samples

TALLEST, PICTURE_WIDTH = 620, 265


def _declared(what):
    return {key: names for module in MODULES for key, names in getattr(module, what, {}).items()}


TRANSITIONS = _declared("TRANSITIONS")


async def survey(page, lang):
    """Each sample's drawing, by its name and whether it is in text mode."""
    screens = samples(lang, MEMBERS)
    wanted = {}
    for name, screen in screens.items():
        wanted[name, screen.as_text] = screen, screen.as_text
        if pictures_of(screen):
            wanted[name, True] = screen, True
    return dict(zip(wanted, await page.measure(wanted.values(), lang), strict=True))


def faults(drawings):
    """Every fault in a survey, as (sample, what is wrong)."""
    found = []
    for (name, as_text), drawn in drawings.items():
        own = [*layout_faults(drawn), *_transition_faults(drawings, name, as_text)]
        for fault in own:
            if (name, fault) not in found:
                found.append((name, f"in text mode, {fault}" if as_text else fault))
    return list(dict.fromkeys(found))


def layout_faults(drawn):
    if is_played_on(drawn):
        if drawn.height > TALLEST:
            yield f"{drawn.height:.0f} px tall, and a screen to play on may be {TALLEST}"
        if any(box.right - box.left < PICTURE_WIDTH for box in drawn.pictures):
            yield f"its picture is under {PICTURE_WIDTH} px wide"
    for row in drawn.rows:
        if len({box.top for _, box in row}) > 1:
            yield "this row wraps: " + " | ".join(button.label for button, _ in row)
    for line in drawn.lines:
        if line.wraps and _is_in_a_list(line):
            yield f"this line of a list wraps: {line.text}"
    if drawn.scrolls_sideways:
        yield "a code block is too wide"


def is_played_on(drawn):
    """Whether a button makes a move: it names a slot, or the version of a game."""
    return any({"slot", "version"} & vars(button.press).keys() for button, _ in drawn.buttons)


def _is_in_a_list(line):
    """It starts like an item or with a medal, or it is about one member and is no sentence."""
    if line.is_item or line.text.startswith(("🥇", "🥈", "🥉")):
        return True
    names = sum(name in line.text for name in NAMES)
    return names == 1 and bool(re.search(r" · .*[^.!?…]$", line.text))


def _transition_faults(drawings, name, as_text):
    drawn = drawings[name, as_text]
    for button, box in drawn.buttons:
        kind = type(button.press)
        leads_to = TRANSITIONS.get((name, kind), TRANSITIONS.get(kind))
        if leads_to is None:
            yield f"no TRANSITIONS says where {kind.__name__} leads"
        for after in leads_to or []:
            following = drawings.get((after, as_text)) or drawings.get((after, False))
            if following is None:
                yield f"{kind.__name__} leads to {after!r}, which is not a sample"
                continue
            if lands_above(drawn, box, following):
                yield f"a second tap on {kind.__name__} lands in the message above {after!r}"
            for held, hit in second_taps(drawn, button, box, following):
                hits = type(hit.press).__name__
                yield f"a second tap on {kind.__name__} hits {hits} in {after!r} ({held} held)"


def second_taps(before, button, box, after):
    """The costly buttons under a finger that stays put, with the end of the message that did."""
    shifts = {"top": 0, "bottom": after.height - before.height}
    for (held, shift), (other, place) in product(shifts.items(), after.buttons):
        finger = Box(box.left, box.top + shift, box.right, box.bottom + shift)
        undoes = other.press.name in UNDONE_BY.get(button.press.name, ())
        is_costly = undoes or other.press.name not in HARMLESS
        if is_costly and other.press != button.press and _overlap(finger, place):
            yield held, other


def lands_above(before, box, after):
    """Whether a message at the bottom of a chat shrinks away from under the finger."""
    return box.top + after.height - before.height < 0


def _overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return across > 0 and down > 0
