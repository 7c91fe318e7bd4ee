"""What a duel's screens share. `me` is the seat of whoever reads, or None for the channel."""

from functools import partial
from typing import assert_never

from bot.core.drawn_names import drawn_names
from bot.core.letters import SHORTEST_NAME
from bot.core.markup import WHOLE_NAME, bold, lines, names, small
from bot.core.screen import Button, Divider, Picture, Screen
from bot.engine import Action, Ending
from bot.engine.cards import RANKS
from bot.engine.duel import PLAYERS, other
from bot.engine.totals import LIMIT
from bot.features.duel import presses
from bot.features.duel.matches import Hand
from bot.features.duel.model import DuelGame, DuelSnapshot
from bot.features.duel.rule_sets import RULE_SETS, RuleSet
from bot.language import Language
from bot.render import duel as drawing
from bot.render import duel_table
from bot.render.names import total_name

SHORT_NAME = SHORTEST_NAME


def who(lang: Language, snapshot: DuelSnapshot, seat: int, longest: int = WHOLE_NAME) -> str:
    if seat == snapshot.duel.dealer_seat:
        return lang.say("Dealer")
    return names(snapshot.people.values(), longest)[snapshot.people[seat].id]


def short(lang: Language, snapshot: DuelSnapshot, seat: int, me: int | None) -> str:
    """A label for a seat, outside any sentence. The channel may be reading a dealer's duel."""
    is_me = seat == addressed(snapshot, me)
    return lang.say("You") if is_me else who(lang, snapshot, seat, SHORT_NAME)


def addressed(snapshot: DuelSnapshot, me: int | None) -> int | None:
    """The seat that is called "you". A dealer's duel has none, since it may be public."""
    return None if snapshot.duel.dealer_seat else me


def in_order(snapshot: DuelSnapshot, me: int | None) -> list[int]:
    return [me, other(me)] if me else snapshot.duel.left_to_right


def run_line(lang: Language, snapshot: DuelSnapshot) -> str:
    duel = snapshot.duel
    if duel.run_seat is None:
        return ""
    name = who(lang, snapshot, duel.run_seat, SHORT_NAME)
    return lang.say("{name} holds the table ×{count}", name=name, count=duel.run)


def score(lang: Language, snapshot: DuelSnapshot, me: int | None, wins: dict[int, int]) -> str:
    """Both names around their wins, with the reader first."""
    first, second = in_order(snapshot, me)
    left, right = short(lang, snapshot, first, me), short(lang, snapshot, second, me)
    return f"{left} {wins[first]}–{wins[second]} {right}"


def match_score(lang: Language, snapshot: DuelSnapshot, me: int | None) -> str:
    return score(lang, snapshot, me, {seat: snapshot.duel.match.won(seat) for seat in PLAYERS})


def own_total(lang: Language, duel: DuelGame, me: int) -> str:
    hand = duel.match.hand
    total = total_name(lang, hand.state.total(hand.player(me)))
    return bold(lang.say("Score: {total}", total=total))


def rules_name(lang: Language, rule_set: RuleSet) -> str:
    return lang.say(rule_set.name)


def rules_line(lang: Language, rule_set: RuleSet) -> str:
    return f"**{rules_name(lang, rule_set)}:** {lang.say(rule_set.description)}"


def rules_button(lang: Language) -> Button:
    return Button(lang.say_as("button", "Rules"), presses.DuelRules())


def label(lang: Language, action: Action) -> str:
    if action is Action.HIT:
        return lang.say_as("button", "Hit")
    return lang.say_as("button", "Stand")


def table_picture(lang: Language, snapshot: DuelSnapshot) -> Picture:
    """The hand in play, as anyone in the channel may see it."""
    duel, match = snapshot.duel, snapshot.duel.match
    hand, seats = match.hand, duel.left_to_right
    view, left = hand.view(), hand.player(seats[0])
    called = _drawn_names(lang, snapshot, hand, None)
    wins = "–".join(str(match.won(seat)) for seat in seats) if match.first_to > 1 else ""
    as_text = lines(
        bold(match_score(lang, snapshot, None)) if wins else "",
        holdings(lang, snapshot, hand, None),
    )
    alt = f"{drawing.description(lang, view, called, left)} {wins}".rstrip()
    return Picture(
        partial(duel_table.picture, lang, view, called, left, wins), alt, lambda: as_text
    )


def picture(lang: Language, snapshot: DuelSnapshot, hand: Hand, me: int | None) -> Picture:
    """A hand, as far as the reader may see it."""
    view, is_on = hand.view(me), snapshot.duel.turn is not None
    top = hand.player(snapshot.duel.left_to_right[0])
    called = _drawn_names(lang, snapshot, hand, me)

    def as_text() -> str:
        if me is None or hand.state.is_over:
            return holdings(lang, snapshot, hand, me)
        theirs, mine = (holding(lang, snapshot, hand, seat, me) for seat in (other(me), me))
        return lines(theirs, f"### {mine}")

    draw = partial(drawing.picture, lang, view, called, is_on, top)
    return Picture(draw, drawing.description(lang, view, called, top), as_text)


def holdings(lang: Language, snapshot: DuelSnapshot, hand: Hand, me: int | None) -> str:
    return lines(*(holding(lang, snapshot, hand, seat, me) for seat in in_order(snapshot, me)))


def _drawn_names(
    lang: Language, snapshot: DuelSnapshot, hand: Hand, me: int | None
) -> dict[int, str | None]:
    """By the hand's number for each player. The reader has None, which the picture calls "you"."""
    drawn = drawn_names(snapshot.people.values(), *drawing.NAME)

    def name_of(seat: int) -> str | None:
        if seat == snapshot.duel.dealer_seat:
            return lang.say("Dealer")
        return None if seat == addressed(snapshot, me) else drawn[snapshot.people[seat].id] or None

    return {hand.player(seat): name_of(seat) for seat in PLAYERS}


def holding(lang: Language, snapshot: DuelSnapshot, hand: Hand, seat: int, me: int | None) -> str:
    """A seat's cards on one line: with their total once it is known, or else the last move."""
    view, player = hand.view(me), hand.player(seat)
    cards = " ".join(f"`{RANKS[card - 1] if card else '?'}`" for card in view.hand(player))
    line = f"{short(lang, snapshot, seat, me)}: {cards or lang.say('no cards')}"
    if view.outcome:
        return f"{line} = **{view.total(player).value}**" if cards else line
    if seat != me and view.actions_of(player):
        return f"{line} ({label(lang, view.actions_of(player)[-1])})"
    return line


def ending(lang: Language, snapshot: DuelSnapshot, hand: Hand, me: int | None) -> str:
    """Why a hand is over."""
    assert hand.state.outcome
    me = addressed(snapshot, me)
    if hand.winner is None:
        return lang.say("Both stood on {total}.", total=hand.total(1))
    loser = other(hand.winner)
    high, low, name = hand.total(hand.winner), hand.total(loser), short(lang, snapshot, loser, me)
    match hand.state.outcome.ending:
        case Ending.SHOWDOWN:
            if high == low + 1:
                return lang.say("Won by one: {high} beats {low}.", high=high, low=low)
            return lang.say("Both stood: {high} beats {low}.", high=high, low=low)
        case Ending.BUST if low == LIMIT + 1:
            if loser == me:
                return lang.say("You went bust by one.")
            return lang.say("{name} went bust by one.", name=name)
        case Ending.BUST:
            if loser == me:
                return lang.say("You went bust with {total}.", total=low)
            return lang.say("{name} went bust with {total}.", name=name, total=low)
        case Ending.FORFEIT:
            if snapshot.duel.resigned:
                return resigned(lang, snapshot, loser, me)
            if loser == me:
                return lang.say("You ran out of time.")
            return lang.say("{name} ran out of time.", name=name)
        case wordless:
            assert_never(wordless)


def resigned(lang: Language, snapshot: DuelSnapshot, seat: int, me: int | None) -> str:
    if seat == addressed(snapshot, me):
        return lang.say("You resigned.")
    return lang.say("{name} resigned.", name=who(lang, snapshot, seat))


def duel_rules(lang: Language) -> Screen:
    rules = lang.say(
        "### The duel\n"
        "Get closer to 21 than the other player. Over 21 loses at once. Hands are secret."
        "\n\nTake turns to **Hit** (draw a card) or **Stand**. Two Stands in a row end the hand. "
        "If you stand and they hit, you are asked again."
        "\n\nThere is no deck: ace to king are equally likely. J, Q and K count 10."
        "\n\n**Hit to 12** takes your turns until you have 12 or more. "
        "The other player may notice the speed."
        "\n\nIn a match, a drawn hand counts for nobody. "
        "Resigning or three idle minutes lose it all."
    )
    variants = lines(*(rules_line(lang, rule_set) for rule_set in RULE_SETS))
    dealer = small(lang.say("The dealer can't see your secret cards."))
    return Screen([rules, Divider(), lines(variants, dealer)])
