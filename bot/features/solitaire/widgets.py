"""What solitaire's screens share: the board's picture, its grid of buttons, and Rules.

The picture and the grid leave a phone a row of buttons and four short lines. A screen
that has the picture but no grid puts its buttons above the picture, where no slot's button has been
or will be.
"""

from collections.abc import Callable, Sequence
from functools import partial

from bot.core.drawn_names import drawn_names
from bot.core.markup import code, lines, names, small
from bot.core.members import Member
from bot.core.parts import Parts, Room, buttons_in
from bot.core.press import Press
from bot.core.screen import Button, Divider, Part, Picture, Screen, Style
from bot.engine import SolitaireView
from bot.engine.board import BLACKJACK, GRID, MARK, points_for
from bot.engine.totals import LIMIT, total_of
from bot.features.solitaire import presses
from bot.language import Language
from bot.render import board, comparison, posters, text
from bot.render.grid import KEYPAD, grid
from bot.render.names import capitalised, card_name, hand_name, points_name


def board_picture(
    lang: Language,
    view: SolitaireView,
    caption: str = "",
    starred: int | None = None,
    crossed: int | None = None,
    ribbon: str = "",
    *,
    counts_cards: bool = True,
) -> Picture:
    """In a text board that is in play, the rows hold every card, and the rest is small print."""

    def as_text() -> str:
        rows, columns, discards = text.in_lines(lang, view)
        rest = [discards, *(text.still_unseen(lang, view) if counts_cards else [])]
        if view.card:
            return lines(*rows, *map(small, [*columns, *rest]), caption)
        return "\n\n".join([lines(*rows), lines(*columns), lines(*rest, caption)])

    draw = partial(board.picture, lang, view, starred, crossed, ribbon)
    return Picture(draw, text.description(lang, view), as_text, caption)


def prompt(lang: Language, view: SolitaireView) -> str:
    """The card to place. In bold, the longest names would take a second line on a phone."""
    assert view.card
    # Translators: {card} is like "Queen of Clubs", and {code} is like "QC". Keep it to one line.
    return lang.say("Place the {card} ({code})", card=card_name(lang, view.card), code=view.card)


def slot_buttons(
    lang: Language, view: SolitaireView, press: Callable[[int], Press], best: int | None = None
) -> list[Part]:
    """Buttons in the shape of the board, with the discards in the corners that it leaves free."""

    def button(slot: int) -> Button:
        label = f"{slot:02}"
        if view.at(slot):
            return Button(label)
        if slot == best:
            return Button(label, press(slot), Style.GREEN)
        return Button(label, press(slot), Style.BLUE if slot in GRID else Style.GREY)

    return [[button(slot) for slot in row] for row in KEYPAD]


def rules_button(lang: Language) -> Button:
    return Button(lang.say_as("button", "Rules"), presses.SolitaireRules())


def covered_picture(lang: Language, view: SolitaireView, streak: int = 0) -> Picture:
    """For where those who have yet to play these cards can see it."""
    hands = [
        f"{capitalised(hand_name(lang, number))}: +{hand.points}"
        for number, hand in enumerate(view.hands)
    ]
    alt = ". ".join([points_name(lang, view.score), *hands])
    return Picture(partial(posters.face_down, lang, view, streak), alt, lambda: lines(*hands))


def entries(
    lang: Language, boards: Sequence[tuple[Member, SolitaireView]]
) -> list[comparison.Entry]:
    """Finished boards for one picture, best first."""
    roles = lang.say_as("picture", "Leader"), lang.say_as("picture", "Runner-up")
    if len({view.score for _, view in boards}) == 1:
        roles = (lang.say_as("picture", "Tied"),) * 2
    drawn = drawn_names((member for member, _ in boards), *comparison.NAME)
    return [
        comparison.Entry(drawn[member.id], role, view)
        for (member, view), role in zip(boards, roles, strict=False)
    ]


def pair_picture(lang: Language, boards: Sequence[tuple[Member, SolitaireView]]) -> Picture:
    """The two best boards of a deal that nobody can play any more."""
    shown, named = entries(lang, boards), names(member for member, _ in boards)

    def as_text() -> str:
        discards = lang.say("Discards")
        return lines(*(lines(named[m.id], code(grid(v, discards=discards))) for m, v in boards))

    alt = "; ".join(f"{entry.role}: {points_name(lang, entry.view.score)}" for entry in shown)
    return Picture(partial(comparison.side_by_side, shown), alt, as_text)


def _scoring(lang: Language) -> list[tuple[int, str]]:
    """What each kind of hand is worth, as the engine scores it."""

    def points(total: int) -> int:
        return points_for(total_of([total], soft_aces=False), cards=3)

    low = max(
        t for t in range(2, LIMIT) if all(points(less) == points(2) for less in range(2, t + 1))
    )
    return [
        (BLACKJACK, lang.say("Blackjack: 21 with two cards")),
        (points(LIMIT), lang.say("Any other 21")),
        *((points(t), lang.say("A total of {total}", total=t)) for t in range(LIMIT - 1, low, -1)),
        (points(low), lang.say("{total} or less", total=low)),
        (points(LIMIT + 1), lang.say("Bust: over 21")),
    ]


def solitaire_rules(lang: Language, parts: Parts) -> Screen:
    """How to play, and what each hand scores."""
    play = lang.say(
        "### Blackjack Solitaire\n"
        "Place cards from one deck until slots 1 to 16 are full. Every row and column is a hand."
        "\n\nJ, Q and K count 10. An ace is 1 or 11, as suits each hand."
        "\n\nSlots 17 to 20, the grey corner buttons, each discard a card."
    )
    table = lines(
        lang.say("**Points for each hand**"),
        *(f"`{points:>+3}` {hand}" for points, hand in _scoring(lang)),
    )
    terms = lang.say(
        "The **mark** is {mark} points: beat it first. "
        "**Par** is what the coach scores with your cards.",
        mark=MARK,
    )
    credit = small(lang.say("After Warren Schwader's Blackjack Square."))
    onward = buttons_in(parts, Room.RULES, lang)
    return Screen([play, Divider(), table, Divider(), lines(small(terms), credit), onward])
