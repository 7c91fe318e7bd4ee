"""The self-test's questions, and its report."""

from collections.abc import Mapping

from bot.core.markup import lines, small
from bot.core.screen import GREEN, GREY, Button, Field, Form, Pick, Picker, Picture, Screen, Style
from bot.features.selftest import presses
from bot.features.selftest.model import Check
from bot.render import posters


def row_question() -> Screen:
    text = "### Self-test, 1 of 3\nOn your phone, are these five buttons in one row?"
    answers = [Button("Yes", presses.RowFits(1), Style.GREEN), Button("No", presses.RowFits(0))]
    return Screen([text, [Button(f"{number:02}") for number in range(1, 6)], answers])


def select_question() -> Screen:
    text = "### Self-test, 2 of 3\nPick any channel, and send the form that opens."
    picker = Picker(Pick.CHANNEL, presses.PickChannel(), "Any channel")
    return Screen([text, picker, [Button("That didn't work", presses.Skip())]])


def form() -> Form:
    return Form("Self-test", presses.SendForm(), [Field("word", "Any word", value="ace")])


def working() -> Screen:
    return Screen([Picture(posters.welcome, "An ace and a king."), "Trying the rest…"])


def ping_question() -> Screen:
    text = "### Self-test, 3 of 3\nIs there a highlighted message below that mentions you?"
    yes = Button("Yes", presses.WasPinged(1), Style.GREEN)
    return Screen([text, [yes, Button("No", presses.WasPinged(0))]])


def report(noted: Mapping[Check, str], versions: str) -> Screen:
    """It holds no id, name or token."""
    faults = {check: noted.get(check, "it was not reached") for check in Check}
    failed = [
        lines(f"❌ **{check.subject}:** {fault}.", small(check.cost))
        for check, fault in faults.items()
        if fault
    ]
    passed = [check.subject.lower() for check, fault in faults.items() if not fault]
    text = lines(
        f"### Self-test: {len(passed)} of {len(faults)} passed",
        *failed,
        small(f"✅ {'; '.join(passed)}") if passed else "",
        small(versions),
    )
    return Screen([text], GREY if failed else GREEN)
