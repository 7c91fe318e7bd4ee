"""A reason in one or two sentences. What only the coach's own play shows names the coach."""

from bot.coach.effects import Effect
from bot.coach.reasons import Fact, Kind, Made, Reason
from bot.engine.board import BLACKJACK
from bot.language import Language
from bot.render.names import capitalised, hand_name, slot_name


def why(lang: Language, reason: Reason | None) -> str:
    """What the slots make at once, and then why one is better."""
    if reason is None:
        return ""
    sentences = [_made(lang, made) for made in reason.made]
    if reason.preferred:
        slot = slot_name(lang, reason.preferred)
        sentences.append(lang.say("Even so, the coach expects more from {slot}.", slot=slot))
    is_said = reason.fact is Fact.AT_ONCE or (reason.preferred and reason.fact is Fact.UNCLEAR)
    if not is_said:
        sentences.append(_fact(lang, reason))
    return " ".join(map(capitalised, sentences))


def _made(lang: Language, made: Made) -> str:
    slot = slot_name(lang, made.slot)
    if made.busted[1:]:
        return lang.say("{slot} busts both its row and its column.", slot=slot)
    effect = (made.on_21 or made.busted)[-1]
    words = _words(lang, slot, effect)
    if not made.on_21:
        return lang.say("{slot} busts {hand}, with {total}.", **words)
    if made.busted:
        other = hand_name(lang, made.busted[0].number)
        return lang.say("{slot} makes {goal} in {hand}, but busts {other}.", other=other, **words)
    if made.on_21[1:]:
        return lang.say("{slot} makes {goal} in its column and 21 in its row.", **words)
    if effect.can_be_blackjack:
        return lang.say("{slot} makes a blackjack: {points} points.", points=BLACKJACK, **words)
    return lang.say("{slot} makes 21 in {hand}.", **words)


def _words(lang: Language, slot: str, effect: Effect) -> dict[str, str]:
    return {
        "slot": slot,
        "hand": hand_name(lang, effect.number),
        "total": str(effect.hand.total.value),
        # Translators: fills {goal}, which always follows "make" and is otherwise "21".
        "goal": lang.say("a blackjack") if effect.can_be_blackjack else "21",
    }


def _fact(lang: Language, reason: Reason) -> str:
    slot, effect = slot_name(lang, reason.slot), reason.effect
    if reason.fact is Fact.SAVES_DISCARD:
        # Translators: in all reasons, {slot} is like "slot 3" and {hand} is like "row 2".
        return lang.say("{slot} saves a discard for a worse card.", slot=slot)
    if reason.fact is Fact.BUSTS_ANYWHERE:
        return lang.say("Anywhere on the grid, this card busts a hand.")
    if reason.fact is Fact.FITS_NOWHERE:
        return lang.say("The coach does better without this card.")
    if reason.fact is Fact.AS_GOOD:
        return lang.say("The other slots are about as good.")
    if reason.fact is Fact.ONLY_SLOT:
        return lang.say("It is the only free slot.")
    if effect is None or reason.fact is Fact.UNCLEAR:
        return lang.say("The coach expects more from {slot}, over the whole board.", slot=slot)
    words = _words(lang, slot, effect)
    return (
        _seen(lang, reason, effect, words)
        or _counted(lang, reason, effect, words)
        or _foreseen(lang, reason, words)
    )


def _seen(lang: Language, reason: Reason, effect: Effect, words: dict[str, str]) -> str | None:
    match reason.fact:
        case Fact.FINISHES:
            return lang.say("{slot} finishes {hand} safely, on {total}.", **words)
        case Fact.CLOSES if reason.kind is Kind.TOTAL:
            return lang.say("{slot} finishes {hand} on only {total}.", **words)
        case Fact.CLOSES:
            return lang.say("{slot} ends {hand} on {total}, when it could make {goal}.", **words)
        case Fact.HARMLESS:
            return lang.say("{hand} is bust already, so this card cannot hurt it.", **words)
    return None


def _counted(lang: Language, reason: Reason, effect: Effect, words: dict[str, str]) -> str | None:
    cards = effect.busting if reason.fact is Fact.ENDANGERS else effect.making_21
    words = words | {"cards": str(cards), "unseen": str(effect.unseen)}
    match reason.fact:
        case Fact.SECOND_BLACKJACK:
            return lang.say(
                "It plays for two blackjacks: {cards} of {unseen} unseen cards would finish "
                "{hand}, and the other can wait.",
                **words,
            )
        case Fact.SETS_UP:
            return lang.say(
                "{slot} sets up {hand}: {cards} of {unseen} unseen cards would make {goal}.",
                **words,
            )
        case Fact.SECURES:
            return lang.say("{slot} makes {hand} safe: no unseen card can bust it.", **words)
        case Fact.ENDANGERS:
            return lang.say(
                "{slot} risks {hand}: {cards} of {unseen} unseen cards would bust it.", **words
            )
        case Fact.SPOILS if cards:
            return lang.say(
                "{slot} spoils {hand}: only {cards} of {unseen} unseen cards would make {goal}.",
                **words,
            )
        case Fact.SPOILS:
            return lang.say("{slot} spoils {hand}: it can no longer make {goal}.", **words)
    return None


def _foreseen(lang: Language, reason: Reason, words: dict[str, str]) -> str:
    match reason.fact, reason.kind:
        case Fact.SPARES, _:
            return lang.say("The coach would rather keep this card out of {hand}.", **words)
        case Fact.SHARES_HAND, _:
            return lang.say("The coach does better in {hand} with {slot} left free.", **words)
        case Fact.BUILDS, Kind.BUST:
            return lang.say(
                "{slot} adds this card to {hand}, and the coach then busts it less often.", **words
            )
        case Fact.BUILDS, Kind.TOTAL:
            return lang.say(
                "{slot} adds this card to {hand}, and the coach then scores more there.", **words
            )
        case Fact.BUILDS, _:
            return lang.say(
                "{slot} adds this card to {hand}, and the coach then makes {goal} more often.",
                **words,
            )
        case _, Kind.BUST:
            return lang.say(
                "{slot} adds this card to {hand}, and the coach then busts it more often.", **words
            )
        case _, Kind.TOTAL:
            return lang.say(
                "{slot} adds this card to {hand}, and the coach then scores less there.", **words
            )
    return lang.say(
        "{slot} adds this card to {hand}, and the coach then makes {goal} less often.", **words
    )
