"""The coach's hints and reviews, in plain words."""

from bot.coach.hints import Hint
from bot.coach.reasons import Kind
from bot.coach.reviews import Move, Review
from bot.language import Language
from bot.render.names import slot_name
from bot.render.reasons import why


def hint(lang: Language, hint: Hint) -> str:
    """A line for the best slot, and one for its reason."""
    # Translators: {slot} is like "slot 3".
    best = lang.say("Best: {slot}.", slot=slot_name(lang, hint.slot))
    return f"{best}\n{why(lang, hint.reason)}".rstrip()


def verdict(lang: Language, review: Review, *, hinted: bool) -> str:
    """A game's choices in one line."""
    points = lang.number(review.given_away, 1)
    if review.mistakes:
        return lang.plural(
            "You gave away {points} expected points, with {count} mistake.",
            "You gave away {points} expected points, with {count} mistakes.",
            len(review.mistakes),
            points=points,
        )
    if hinted or review.given_away > 0:
        return lang.say("No clear mistakes. You gave away {points} expected points.", points=points)
    return lang.say("Flawless: every move was as good as the coach's.")


def mistake(lang: Language, move: Move) -> str:
    """What was played, what it cost, and the better slot."""
    # Translators: {card} is like "9S"; {slot} and {better} are like "slot 3".
    return lang.say(
        "Move {number}: {card} to {slot} cost {points} points. Better: {better}.",
        number=lang.number(move.number),
        card=move.view.card,
        slot=slot_name(lang, move.slot),
        points=lang.number(move.cost, 1),
        better=slot_name(lang, move.best),
    )


def course(lang: Language, review: Review) -> str:
    """How the expected score rose and fell."""
    scores = lang.all_of(lang.number(move.expected) for move in review.moves)
    return lang.say("Expected score after each move: {scores}.", scores=scores)


def kind(lang: Language, kind: Kind) -> str:
    """A kind of mistake as a short phrase."""
    match kind:
        case Kind.BUST:
            # Translators: follows "Commonest mistake:".
            return lang.say("risking a bust")
        case Kind.BLACKJACK:
            # Translators: follows "Commonest mistake:".
            return lang.say("missing chances of a blackjack")
        case Kind.TWENTY_ONE:
            # Translators: follows "Commonest mistake:".
            return lang.say("missing chances of 21")
        case Kind.TOTAL:
            # Translators: follows "Commonest mistake:".
            return lang.say("settling for a low total")
        case Kind.DISCARD:
            # Translators: follows "Commonest mistake:".
            return lang.say("spending a discard too soon")
