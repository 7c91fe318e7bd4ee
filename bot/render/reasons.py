"""A reason in one or two sentences. What only the coach's own play shows names the coach."""

from bot.coach.effects import Effect
from bot.coach.reasons import Fact, Kind, Reason
from bot.language import Language
from bot.render.names import capitalised, hand_name, slot_name, total_name

_FAULTS = Fact.BUSTS, Fact.CLOSES, Fact.ENDANGERS, Fact.SPOILS, Fact.WEAKENS, Fact.SHARES_HAND


def why(lang: Language, reason: Reason | None) -> str:
    """The fact, and with it anything that would otherwise puzzle the reader."""
    if reason is None:
        return ""
    fact = capitalised(_fact(lang, reason))
    if reason.both_make_21:
        return f"{lang.say('Both slots make 21.')} {fact}"
    if reason.is_sacrifice and reason.fact in _FAULTS:
        return f"{fact} {lang.say('The better slot busts a hand, but loses less.')}"
    if reason.is_sacrifice:
        return f"{fact} {lang.say('That is worth busting a hand.')}"
    return fact


def _fact(lang: Language, reason: Reason) -> str:
    slot, effect = slot_name(lang, reason.slot), reason.effect
    if reason.fact is Fact.SAVES_DISCARD:
        # Translators: in all reasons, {slot} is like "slot 3" and {hand} is like "row 2".
        return lang.say("{slot} saves a discard for a worse card.", slot=slot)
    if reason.fact is Fact.BUSTS_ANYWHERE:
        return lang.say("Anywhere on the grid, this card busts a hand.")
    if effect is None:
        return lang.say("The coach sees no good slot for this card.")
    words = {
        "slot": slot,
        "hand": hand_name(lang, effect.number),
        "total": total_name(lang, effect.hand.total),
        # Translators: fills {goal}, which always follows "make" and is otherwise "21".
        "goal": lang.say("a blackjack") if effect.can_be_blackjack else "21",
    }
    return (
        _seen(lang, reason, effect, words)
        or _counted(lang, reason, effect, words)
        or _foreseen(lang, reason, words)
    )


def _seen(lang: Language, reason: Reason, effect: Effect, words: dict[str, str]) -> str | None:
    words = words | {"total": str(effect.hand.total.value)}
    match reason.fact:
        case Fact.MAKES_21 if effect.can_be_blackjack:
            return lang.say("{slot} makes a blackjack: 10 points.", **words)
        case Fact.MAKES_21:
            return lang.say("{slot} makes 21 in {hand}.", **words)
        case Fact.MAKES_TWO:
            return lang.say("{slot} makes {goal} in its column and 21 in its row.", **words)
        case Fact.BUSTS:
            return lang.say("{slot} busts {hand}, with {total}.", **words)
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
                "{slot} takes {hand} to {total}, and the coach then busts it less often.", **words
            )
        case Fact.BUILDS, Kind.TOTAL:
            return lang.say(
                "{slot} takes {hand} to {total}, and the coach then scores more there.", **words
            )
        case Fact.BUILDS, _:
            return lang.say(
                "{slot} takes {hand} to {total}, and the coach then makes {goal} more often.",
                **words,
            )
        case _, Kind.BUST:
            return lang.say(
                "{slot} takes {hand} to {total}, and the coach then busts it more often.", **words
            )
        case _, Kind.TOTAL:
            return lang.say(
                "{slot} takes {hand} to {total}, and the coach then scores less there.", **words
            )
    return lang.say(
        "{slot} takes {hand} to {total}, and the coach then makes {goal} less often.", **words
    )
