"""A finished board beside its best rival's and the coach's."""

from functools import partial

from bot.core.markup import bold, code, lines, names, small
from bot.core.screen import Divider, Part, Picture, Screen
from bot.engine import SolitaireView
from bot.features.learn.model import Comparison
from bot.features.solitaire.screens import board as boards
from bot.language import Language
from bot.render import comparison
from bot.render.grid import grid
from bot.render.names import capitalised, hand_name, points_name

_MOST_HANDS = 2


def compare(lang: Language, found: Comparison, coach: SolitaireView) -> Screen:
    mine = found.board.game.view
    you, the_coach = lang.say_as("picture", "You"), lang.say_as("picture", "Coach")
    entries = [comparison.Entry(None, you, mine)]
    sections: list[Part] = []
    if found.rival and found.rival_member:
        theirs = found.rival.view
        role = _role(lang, theirs.score - mine.score)
        entries.append(comparison.Entry(found.rival_member.name, role, theirs))
        who = names([*found.namesakes, found.rival_member])[found.rival_member.id]
        sections.append(_against(lang, f"{who} ({role})", mine, theirs))
    else:
        sections.append(lang.say("There is no other score to compare with."))
    entries.append(comparison.Entry(None, the_coach, coach))
    sections.append(Divider())
    sections.append(_against(lang, the_coach, mine, coach))

    def as_text() -> str:
        discards = lang.say("Discards")
        return lines(*(lines(bold(e.role), code(grid(e.view, discards=discards))) for e in entries))

    alt = "; ".join(f"{entry.role}: {points_name(lang, entry.view.score)}" for entry in entries)
    heading = "### " + lang.say(
        "Same cards: you scored {points}", points=points_name(lang, mine.score)
    )
    picture = Picture(partial(comparison.picture, entries), alt, as_text)
    parts: list[Part] = [heading, picture, *sections, small(boards.title(lang, found.board))]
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
