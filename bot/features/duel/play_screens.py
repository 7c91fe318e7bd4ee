"""A duel in play: the message that the channel sees, and each player's panel.

Between the hands of a match, the picture is of the hand just played, and the deadline is under the
buttons. Both move them, so a second tap on the move that ended one hand does not play in the next.
"""

from bot.core.markup import bold, countdown, lines, small, time_of_day
from bot.core.screen import GREEN, GREY, Button, Divider, Part, Screen, Style
from bot.engine import Action, Rules
from bot.engine.duel import PLAYERS, other
from bot.features.duel import presses, words
from bot.features.duel.matches import Hand, Move
from bot.features.duel.model import DuelGame, DuelSnapshot
from bot.language import Language


def public(lang: Language, snapshot: DuelSnapshot) -> Screen:
    """The table, kept low, since the players have their panels. Its moves are for a lost panel."""
    duel = snapshot.duel
    assert duel.turn
    turn = lang.say("**{name} to play**", name=words.who(lang, snapshot, duel.turn))
    my_hand = Button(lang.say_as("button", "My hand"), presses.MyHand(duel.id))
    moves = [Button(button.label, button.press) for button in _hit_and_stand(lang, duel)]
    last = _just_played(lang, snapshot, None)
    stakes = small(_stakes(lang, snapshot, None)) if duel.first_to > 1 else ""
    timed = _timed(lang, duel, turn, [[*moves, my_hand]], is_new_hand=bool(last))
    table: list[Part] = [stakes, words.table_picture(lang, snapshot), *timed]
    return Screen([last, Divider(), *table] if last else table, GREY)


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
    if is_resigning:
        ask = Button(ask.label)
    played = duel.match.just_played
    is_new_hand = bool(played) and not hand.moves_of(me)
    table: list[Part] = [_turn(lang, snapshot, me), words.picture(lang, snapshot, hand, me)]
    facts = lines(words.own_total(lang, duel, me), small(_risk(lang, duel, me)))
    if is_resigning:
        question, answers = _question(lang, duel)
        table, facts = [question, table[1], answers], ""
    elif is_new_hand:
        last_hand = words.picture(lang, snapshot, played[max(played)], me)
        dealt = words.holdings(lang, snapshot, hand, me) if any(hand.state.hands) else ""
        turn = lines(_turn(lang, snapshot, me), dealt)
        table = [_just_played(lang, snapshot, me), last_hand, turn]
    buttons = [moves, [ask, words.rules_button(lang)]]
    parts: list[Part] = [
        _standing(lang, snapshot, me) or (_pairing(lang, snapshot) if duel.dealer_seat else ""),
        *table,
        *_timed(lang, duel, facts, buttons, is_new_hand=is_new_hand),
    ]
    return Screen(parts, GREEN if is_my_turn else GREY, as_text=me in snapshot.text_seats)


def _timed(
    lang: Language, duel: DuelGame, text: str, buttons: list[list[Button]], *, is_new_hand: bool
) -> list[Part]:
    if is_new_hand:
        return [text, *buttons, Divider(), _until(lang, duel), Divider()]
    return [lines(text, _until(lang, duel)), *buttons]


def _pairing(lang: Language, snapshot: DuelSnapshot) -> str:
    first, second = (words.short(lang, snapshot, s, None) for s in snapshot.duel.left_to_right)
    pairing = lang.say("{first} against {second}", first=first, second=second)
    return small(f"{pairing} · {words.rules_name(lang, snapshot.duel.rule_set)}")


def _standing(lang: Language, snapshot: DuelSnapshot, me: int | None) -> str:
    """A match's score."""
    match = snapshot.duel.match
    if match.first_to == 1:
        return ""
    score = bold(words.match_score(lang, snapshot, me))
    has_table = not snapshot.duel.dealer_seat  # Which says what is at stake.
    return small(score) if has_table else lines(score, small(_stakes(lang, snapshot, me)))


def _stakes(lang: Language, snapshot: DuelSnapshot, me: int | None) -> str:
    match, rules = snapshot.duel.match, words.rules_name(lang, snapshot.duel.rule_set)
    close = [words.short(lang, snapshot, s, me) for s in PLAYERS if match.has_match_point(s)]
    if len(close) == 1:
        return bold(lang.say("Match point: {name}", name=close[0]))
    if close:
        return bold(lang.say("Match point for both"))
    return f"{rules} · " + lang.say("First to {count}", count=match.first_to)


def _just_played(lang: Language, snapshot: DuelSnapshot, me: int | None) -> str:
    played = snapshot.duel.match.just_played.items()
    return lines(*(_verdict(lang, snapshot, number, hand, me) for number, hand in played))


def _verdict(
    lang: Language, snapshot: DuelSnapshot, number: int, hand: Hand, me: int | None
) -> str:
    if hand.winner is None:
        verdict = lang.say("Hand {number} was a draw.", number=number)
    elif hand.winner == words.addressed(snapshot, me):
        verdict = lang.say("You won hand {number}.", number=number)
    else:
        winner = words.who(lang, snapshot, hand.winner, words.SHORT_NAME)
        verdict = lang.say("{name} won hand {number}.", name=winner, number=number)
    return lines(verdict, small(words.ending(lang, snapshot, hand, me)))


def _risk(lang: Language, duel: DuelGame, me: int) -> str:
    hand = duel.match.hand
    if hand.is_hitting_to_12(me):
        return lang.say("I'm hitting to 12 for you.")
    if duel.rule_set.rules == Rules.CLASSIC and me not in duel.match.movers:
        return lang.say("Aces count 1.")
    if chance := hand.bust_chance(me):
        return lang.say("Chance that a Hit busts: {chance}", chance=lang.percent(chance))
    return lang.say("No card can bust you.")


def _turn(lang: Language, snapshot: DuelSnapshot, me: int) -> str:
    duel, hand = snapshot.duel, snapshot.duel.match.hand
    if duel.turn != me:
        rival = words.who(lang, snapshot, other(me), words.SHORT_NAME)
        return lang.say("Waiting for {name}…", name=rival)
    if duel.dealer_seat:
        name = words.who(lang, snapshot, me, words.SHORT_NAME)
        return "### " + lang.say("**{name} to play**", name=name)
    if hand.moves_of(me)[-1:] == (Move.STAND,):
        # Translators: the player stood, the other took a Hit, and so they are asked again.
        return "### " + lang.say("Your turn again")
    return "### " + lang.say("Your turn")


def _question(lang: Language, duel: DuelGame) -> tuple[str, list[Button]]:
    """With its answers, which go where a second tap on Resign meets neither."""
    look = presses.Refresh(duel.id)
    if not duel.may_resign:
        back = Button(lang.say_as("button", "Keep playing"), look, Style.GREEN)
        return lang.say("With cards dealt, you can resign once a move has been made."), [back]
    if not duel.is_at_stake:
        question = lang.say("**Resign?** No card was drawn, so nobody wins.")
    elif duel.first_to > 1:
        question = lang.say("**Resign?** You lose the whole match.")
    else:
        question = lang.say("**Resign?** You lose the duel.")
    # Translators: it must be wider than the button "Resign".
    no = Button(lang.say_as("button", "No, keep playing"), look, Style.GREEN)
    return question, [no, Button(lang.say_as("button", "Yes"), presses.Resign(duel.id), Style.RED)]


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
