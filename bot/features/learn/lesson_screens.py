"""Four lessons of one press each, on real boards, and the best advice."""

from dataclasses import dataclass, replace
from functools import partial

from bot.core.markup import lines, small
from bot.core.screen import Button, Screen, Style
from bot.engine import Deck, Solitaire
from bot.engine.board import DISCARDS
from bot.engine.cards import ALL_CARDS
from bot.features.learn import presses
from bot.features.records.presses import Reopen
from bot.features.solitaire import presses as solitaire_presses
from bot.features.solitaire.widgets import board_picture, prompt, rules_button, slot_buttons
from bot.language import Language, translatable


@dataclass(frozen=True)
class Lesson:
    cards: str  # Those on the board, and then the one to place.
    slots: tuple[int, ...]
    right: tuple[int, ...]
    task: str  # A phone has room for three lines, in any language.
    moral: str

    @property
    def game(self) -> Solitaire:
        known = Deck.parse(self.cards).cards
        deck = Deck([*known, *(card for card in ALL_CARDS if card not in known)])
        return Solitaire(deck, self.slots)


LESSONS = (
    Lesson(
        "9S 7H 2D 6C 8C 5D",
        (11, 12, 4, 9, 16),
        (13,),
        translatable("Each row and column is a hand. Make **21 twice** with this card."),
        translatable(
            "Slot 13 is in row 3 and in column 4, and both reach 21. "
            "Every card counts in two hands."
        ),
    ),
    Lesson(
        "KH 3C 4D 2S AS",
        (1, 2, 8, 9),
        (6,),
        translatable("A **blackjack** is 21 with two cards. Make one in an outer column."),
        translatable(
            "A king and an ace in column 1 make a **blackjack**, the best hand. "
            "Keep the four outer slots for tens and aces."
        ),
    ),
    Lesson(
        "6S 4H KD 7C 3H AD",
        (14, 15, 4, 9, 13),
        (16,),
        translatable("An **ace** is 1 or 11. Make it 11 in its row and 1 in its column."),
        translatable(
            "In slot 16 the ace makes 21 twice: 6 + 4 + 11 across, and 10 + 7 + 3 + 1 down."
        ),
    ),
    Lesson(
        "AS 2H 3C 4D KS QH 2S 2C 3H AH 7S 6H 8D 9C 5S KC",
        (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
        tuple(DISCARDS),
        translatable("Over 21 is a bust. Slots 17 to 20 **discard** a card. What is best?"),
        translatable(
            "In slot 16 the king would bust row 4 and column 4. A discard brings another card. "
            "The game ends when slots 1 to 16 are full."
        ),
    ),
)


def lesson(lang: Language, number: int, as_text: bool, *, missed: bool = False) -> Screen:
    """After a miss it stars the slot, so that nobody is stuck."""
    found = LESSONS[number]
    view = replace(found.game.view(), last_slot=None)
    best = found.right[0] if missed else None
    task = lang.say(found.task)
    named = board_picture(
        lang, view, lines(task, prompt(lang, view)), starred=best, counts_cards=False
    )
    picture = replace(named, caption=task)  # Only text mode needs the card's name.
    grid = slot_buttons(lang, view, partial(presses.PickInLesson, number), best)
    if missed:
        last_line = lang.say("Not there. Try slot {number}.", number=best)
    else:
        last_line = small(_title(lang, number))
    more = [Button(lang.say_as("button", "Best advice"), presses.Tips()), rules_button(lang)]
    return Screen([picture, *grid, last_line, more], as_text=as_text)


def solved(
    lang: Language, number: int, slot: int, as_text: bool, daily_id: int | None = None
) -> Screen:
    """The moral, over the board with its card placed. `daily_id` is of an unfinished daily."""
    found = LESSONS[number]
    after = replace(found.game.place(slot).view(), card=None)
    if number + 1 < len(LESSONS):
        label, press = lang.say_as("button", "Next lesson"), presses.ShowLesson(number + 1)
        onward = Button(label, press, Style.GREEN)
    elif daily_id:
        onward = Button(lang.say_as("button", "Back to the daily"), Reopen(daily_id), Style.GREEN)
    else:
        onward = Button(
            lang.say_as("button", "Play a game"), solitaire_presses.StartSolitaire(), Style.GREEN
        )
    rules = rules_button(lang)
    text = lines(f"### ✅ {_title(lang, number)}", lang.say(found.moral))
    return Screen([text, [onward, rules], board_picture(lang, after)], as_text=as_text)


def _title(lang: Language, number: int) -> str:
    return lang.say("Lesson {number} of {total}", number=number + 1, total=len(LESSONS))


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
