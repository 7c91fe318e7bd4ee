"""The rules and the best advice, each short enough to scan on a phone."""

from bot.core.markup import lines, small
from bot.core.screen import Button, Divider, Screen, Style
from bot.engine.board import MARK
from bot.features.learn import presses
from bot.language import Language


def tips(lang: Language) -> Screen:
    """The five rules of docs/strategy.md."""
    advice = [
        lang.say(
            "**Keep the outer columns for aces and tens.** Only there can you make a blackjack."
        ),
        lang.say("**Build 21s in the short rows,** from 5s to 9s."),
        lang.say(
            "**Put 2s, 3s and 4s in the middle of the long rows,** where there is little room."
        ),
        lang.say("**Let a long row bust.** It costs one point, and then takes any card."),
        lang.say("**Use your discards, but late.** The last one is worth about two points."),
    ]
    heading = "### " + lang.say("Five ways to score more")
    practise = Button(lang.say_as("button", "Puzzle"), presses.OpenPuzzle(), Style.BLUE)
    return Screen([heading, "\n\n".join(advice), [practise]])


def solitaire_rules(lang: Language) -> Screen:
    """How to play, and what each hand scores."""
    play = lang.say(
        "### Blackjack Solitaire\n"
        "Place cards from one deck until slots 1 to 16 are full. Every row and column is a hand."
        "\n\nJ, Q and K count 10. An ace is 1 or 11, as suits each hand."
        "\n\nSlots 17 to 20, the grey corner buttons, each discard a card."
    )
    scoring = [
        ("10", lang.say("Blackjack: 21 with two cards")),
        ("7", lang.say("Any other 21")),
        ("5", lang.say("A total of {total}", total=20)),
        ("4", lang.say("A total of {total}", total=19)),
        ("3", lang.say("A total of {total}", total=18)),
        ("2", lang.say("A total of {total}", total=17)),
        ("1", lang.say("16 or less")),
        ("0", lang.say("Bust: over 21")),
    ]
    table = lines(
        lang.say("**Points for each hand**"),
        *(f"`{'+' + points:>3}` {hand}" for points, hand in scoring),
    )
    terms = lang.say(
        "The **mark** is {mark} points: beat it first. "
        "**Par** is what the coach scores with your cards.",
        mark=MARK,
    )
    credit = small(lang.say("After Warren Schwader's Blackjack Square."))
    learn = Button(lang.say_as("button", "Learn"), presses.Learn(), Style.GREEN)
    return Screen([play, Divider(), table, Divider(), lines(small(terms), credit), [learn]])
