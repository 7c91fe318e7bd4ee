"""A duel in play: the message that the channel sees, and each player's panel.

The hand just played is told above the buttons, and its cards are below them. That moves the
buttons, so a second tap on the move that ended one hand does not play in the next. A hand that
ends within two moves still has this layout, so there only the version in the id stops a quick tap.
"""

from bot.core.markup import bold, countdown, lines, small, time_of_day
from bot.core.screen import GREEN, GREY, Button, Part, Screen, Style
from bot.engine import Action
from bot.engine.duel import PLAYERS, other
from bot.features.duel import presses
from bot.features.duel.matches import Hand, Move
from bot.features.duel.model import DuelGame, DuelSnapshot
from bot.features.duel.screens import words
from bot.language import Language


def public(lang: Language, snapshot: DuelSnapshot) -> Screen:
    duel = snapshot.duel
    assert duel.turn
    turn = lang.say("**{name} to play**", name=words.who(lang, snapshot, duel.turn))
    my_hand = Button(lang.say_as("button", "My hand"), presses.MyHand(duel.id))
    return Screen(
        [
            _standing(lang, snapshot, None) or _pairing(lang, snapshot),
            words.picture(lang, snapshot, None),
            lines(turn, _until(lang, duel)),
            _hit_and_stand(lang, duel),
            [my_hand, words.rules_button(lang)],
            _cards_just_played(lang, snapshot, None),
        ]
    )


def panel(lang: Language, snapshot: DuelSnapshot, me: int) -> Screen:
    duel, hand = snapshot.duel, snapshot.duel.match.hand
    is_my_turn, is_resigning = duel.turn == me, snapshot.resigning == me
    hit, stand = _hit_and_stand(lang, duel)
    # Translators: keep it as short as "To 12", because three buttons share a row.
    to_12 = Button(lang.say_as("button", "Hit to 12"))  # It keeps its place when it is off.
    if hand.can_hit_to_12(me):
        to_12 = Button(to_12.label, presses.HitTo12(duel.id, duel.version), Style.BLUE)
    moves = [hit, to_12, stand]
    if is_resigning or not is_my_turn:
        moves = [Button(button.label) for button in moves]
    ask = Button(lang.say_as("button", "Resign"), presses.AskToResign(duel.id))
    below: list[Part] = [[ask, words.rules_button(lang)], _cards_just_played(lang, snapshot, me)]
    parts: list[Part] = [
        _standing(lang, snapshot, me) or (_pairing(lang, snapshot) if duel.dealer_seat else ""),
        _turn(lang, snapshot, me),
        words.picture(lang, snapshot, me),
        lines(words.own_total(lang, duel, me), small(_risk(lang, duel, me)), _until(lang, duel)),
        moves,
        *(_question(lang, duel) if is_resigning else below),
    ]
    return Screen(parts, GREEN if is_my_turn else GREY, as_text=me in snapshot.text_seats)


def _pairing(lang: Language, snapshot: DuelSnapshot) -> str:
    first, second = (words.short(lang, snapshot, seat, None) for seat in PLAYERS)
    pairing = lang.say("{first} against {second}", first=first, second=second)
    return small(f"{pairing} · {words.rules_name(lang, snapshot.duel.rule_set)}")


def _standing(lang: Language, snapshot: DuelSnapshot, me: int | None) -> str:
    """A match's score, and how the hand just played ended."""
    match = snapshot.duel.match
    if match.first_to == 1:
        return ""
    facts = [
        words.rules_name(lang, snapshot.duel.rule_set),
        lang.say("First to {count}", count=match.first_to),
    ]
    if any(map(match.has_match_point, PLAYERS)):
        facts[0] = bold(lang.say("Match point"))
    score = lines(bold(words.match_score(lang, snapshot, me)), small(" · ".join(facts)))
    played = match.just_played.items()
    return lines(score, *(_verdict(lang, snapshot, number, hand, me) for number, hand in played))


def _verdict(
    lang: Language, snapshot: DuelSnapshot, number: int, hand: Hand, me: int | None
) -> str:
    if hand.winner is None:
        verdict = lang.say("Hand {number} was a draw.", number=number)
    elif hand.winner == me:
        verdict = lang.say("You won hand {number}.", number=number)
    else:
        winner = words.who(lang, snapshot, hand.winner, words.SHORT_NAME)
        verdict = lang.say("{name} won hand {number}.", name=winner, number=number)
    return lines(verdict, small(words.ending(lang, snapshot, hand, me)))


def _cards_just_played(lang: Language, snapshot: DuelSnapshot, me: int | None) -> str:
    played = snapshot.duel.match.just_played
    if not played:
        return ""
    hand = played[max(played)]
    held = (words.holding(lang, snapshot, hand, seat, me) for seat in words.in_order(me))
    return lines(*map(small, (lang.say("The last hand"), *held)))


def _risk(lang: Language, duel: DuelGame, me: int) -> str:
    hand = duel.match.hand
    if hand.is_hitting_to_12(me):
        return lang.say("I'm hitting to 12 for you.")
    if chance := hand.bust_chance(me):
        return lang.say("Chance that a Hit busts: {chance}", chance=lang.percent(chance))
    return lang.say("No card can bust you.")


def _turn(lang: Language, snapshot: DuelSnapshot, me: int) -> str:
    duel, hand = snapshot.duel, snapshot.duel.match.hand
    if duel.turn != me:
        rival = words.who(lang, snapshot, other(me), words.SHORT_NAME)
        return lang.say("Waiting for {name}…", name=rival)
    if hand.moves_of(me)[-1:] == (Move.STAND,):
        # Translators: the player stood, the other took a Hit, and so they are asked again.
        return "## " + lang.say("Your turn again")
    return "## " + lang.say("Your turn")


def _question(lang: Language, duel: DuelGame) -> list[Part]:
    """The way back covers Resign's place, so that a second tap does not resign."""
    look = presses.Refresh(duel.id)
    if not duel.may_resign:
        back = Button(lang.say_as("button", "Keep playing"), look, Style.GREEN)
        return [lang.say("In Casino you can resign once a move has been made."), [back]]
    if not duel.is_at_stake:
        question = lang.say("**Resign?** No card was drawn, so nobody wins.")
    elif duel.first_to > 1:
        question = lang.say("**Resign?** You lose the whole match.")
    else:
        question = lang.say("**Resign?** You lose the duel.")
    # Translators: it must be wider than the button "Resign".
    no = Button(lang.say_as("button", "No, keep playing"), look, Style.GREEN)
    return [
        question,
        [no, Button(lang.say_as("button", "Yes"), presses.Resign(duel.id), Style.RED)],
    ]


def _until(lang: Language, duel: DuelGame) -> str:
    # Translators: like "Until 20:15 (in 3 minutes)".
    until = lang.say(
        "Until {time} ({when})", time=time_of_day(duel.deadline), when=countdown(duel.deadline)
    )
    return small(until)


def _hit_and_stand(lang: Language, duel: DuelGame) -> list[Button]:
    return [
        Button(words.label(lang, Action.HIT), presses.Hit(duel.id, duel.version), Style.BLUE),
        Button(words.label(lang, Action.STAND), presses.Stand(duel.id, duel.version), Style.BLUE),
    ]
