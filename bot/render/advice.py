"""The coach's hints, reasons and reviews, in plain words."""

from bot.coach.hints import Hint
from bot.coach.reasons import Kind, Reason
from bot.coach.reviews import Move, Review
from bot.language import Language
from bot.render.names import capitalised, hand_name, slot_name


def reason(lang: Language, reason: Reason) -> str:
    """Why the better slot is better, and then any hand that it gives up."""
    sentences = [_comparison(lang, reason)]
    if reason.given_up:
        sentences.append(
            # Translators: {slot} is like "slot 3"; {hands} is like "row 1" or "row 1 and column 4".
            lang.say(
                "Playing {slot} gives up {hands}, but is worth it.",
                slot=slot_name(lang, reason.better),
                hands=lang.all_of(hand_name(lang, hand) for hand in reason.given_up),
            )
        )
    return " ".join(map(capitalised, sentences))


def hint(lang: Language, hint: Hint) -> str:
    """A line each for the best move, its reason and the runners-up."""
    best, *others = hint.suggestions
    lines = [
        # Translators: {slot} is like "slot 3"; {points} is the likely final score, like "43.5".
        lang.say(
            "Best: {slot}. Expect {points} points.",
            slot=slot_name(lang, best.slot),
            points=lang.number(best.expected, 1),
        )
    ]
    if hint.reason:
        lines.append(reason(lang, hint.reason))
    for other in others:
        # Translators: a runner-up in a hint, under "Best: slot 3. Expect 43.5 points."
        line = lang.say(
            "Or {slot}: {points} points.",
            slot=slot_name(lang, other.slot),
            points=lang.number(other.expected, 1),
        )
        lines.append(capitalised(line))
    return "\n".join(lines)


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


def _comparison(lang: Language, reason: Reason) -> str:
    better = slot_name(lang, reason.better)
    if reason.hand is None:
        # Translators: {slot} is like "slot 3"; {points} is like "1.5".
        return lang.say(
            "Playing {slot} saves a discard for later, which is worth about {points} points.",
            slot=better,
            points=lang.number(reason.with_better, 1),
        )
    names = {
        "hand": hand_name(lang, reason.hand),
        "better": better,
        "worse": slot_name(lang, reason.worse),
    }
    low, high = sorted((reason.with_better, reason.with_worse))
    if reason.kind is Kind.TOTAL:
        # Translators: {hand} is like "row 2", {better} like "slot 3", {high} like "4.5".
        return lang.say(
            "{hand} averages more points with {better} than with {worse} ({high} against {low}).",
            high=lang.number(high, 1),
            low=lang.number(low, 1),
            **names,
        )
    values = names | {"high": lang.percent(high), "low": lang.percent(low)}
    if reason.kind is Kind.BUST:
        # Translators: {hand} is like "row 2", {better} like "slot 3", {high} like "68%".
        return lang.say(
            "{hand} busts more often with {worse} than with {better} ({high} against {low}).",
            **values,
        )
    if reason.kind is Kind.BLACKJACK:
        return lang.say(
            "{hand} makes a blackjack more often with {better} than with {worse} "
            "({high} against {low}).",
            **values,
        )
    return lang.say(
        "{hand} makes 21 more often with {better} than with {worse} ({high} against {low}).",
        **values,
    )
