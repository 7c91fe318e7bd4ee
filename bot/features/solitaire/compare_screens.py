"""A finished board with its best rival's, or with the coach's."""

from functools import partial

from bot.core.drawn_names import drawn_name
from bot.core.markup import bold, code, lines, names, small
from bot.core.screen import Button, Part, Picture, Screen
from bot.engine import SolitaireView
from bot.features.solitaire import board_screens as boards
from bot.features.solitaire import presses
from bot.features.solitaire.model import Comparison
from bot.language import Language
from bot.render import comparison
from bot.render.grid import grid
from bot.render.names import capitalised, hand_name, points_name

_MOST_HANDS = 2


def compare(lang: Language, found: Comparison, coach: SolitaireView | None) -> Screen:
    """With the coach's board if that is given, and otherwise with the rival's."""
    game, buttons = found.board.game, []
    mine = comparison.Entry(None, lang.say_as("picture", "You"), game.view)
    if coach:
        other = comparison.Entry(None, lang.say_as("picture", "Coach"), coach)
        who = other.role
        if found.rival:
            back = presses.CompareWith(game.id, with_coach=0)
            buttons = [Button(lang.say_as("button", "Best rival"), back)]
    else:
        assert found.rival and found.rival_member
        role = _role(lang, found.rival.view.score - game.view.score)
        other = comparison.Entry(drawn_name(found.rival_member), role, found.rival.view)
        who = f"{names([*found.namesakes, found.rival_member])[found.rival_member.id]} ({role})"
        onward = presses.CompareWith(game.id, with_coach=1)
        buttons = [Button(lang.say_as("button", "Coach's board"), onward)]

    def as_text() -> str:
        discards = lang.say("Discards")
        return lines(
            *(lines(bold(e.role), code(grid(e.view, discards=discards))) for e in (mine, other))
        )

    alt = "; ".join(f"{e.role}: {points_name(lang, e.view.score)}" for e in (mine, other))
    points = points_name(lang, game.view.score)
    heading = "### " + lang.say("Same cards: you scored {points}", points=points)
    picture = Picture(partial(comparison.stacked, [mine, other]), alt, as_text)
    alone = "" if found.rival else small(lang.say("There is no other score to compare with."))
    words = lines(
        _against(lang, who, game.view, other.view), alone, small(boards.title(lang, found.board))
    )
    # The way there is last and the way back is first, so that a second tap does not undo the first.
    parts: list[Part] = (
        [heading, buttons, picture, words] if coach else [heading, picture, words, buttons]
    )
    return Screen(parts, as_text=found.board.player.as_text)


def _role(lang: Language, lead: int) -> str:
    if lead > 0:
        return lang.say_as("picture", "Leader")
    return lang.say_as("picture", "Runner-up") if lead else lang.say_as("picture", "Tied")


def _against(lang: Language, who: str, mine: SolitaireView, theirs: SolitaireView) -> str:
    """The hands that made the most difference, in the direction of the result first."""
    direction = 1 if theirs.score >= mine.score else -1
    pairs = enumerate(zip(mine.hands, theirs.hands, strict=True))
    gaps = [(number, own.points, other.points) for number, (own, other) in pairs]
    gaps.sort(key=lambda gap: direction * (gap[1] - gap[2]))
    rows = [
        # Translators: {hand} is like "Row 2"; the numbers are its points on the two boards.
        lang.say(
            "{hand}: {theirs} against your {yours}",
            hand=capitalised(hand_name(lang, number)),
            theirs=other,
            yours=own,
        )
        for number, own, other in gaps[:_MOST_HANDS]
        if direction * (other - own) > 0
    ]
    heading = bold(f"{who}: {points_name(lang, theirs.score)}")
    return lines(heading, *(rows or [lang.say("Every hand scored the same as yours.")]))
