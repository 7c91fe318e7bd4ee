"""The sentences that a duel's table and panels are made of."""

from bot.engine import Action, DuelView, Ending
from bot.engine.cards import RANKS
from bot.engine.duel import PLAYERS, other
from bot.language import Language
from bot.model.duels import DuelGame, DuelSnapshot, RuleSet
from bot.screens.markup import countdown, lines, name, small, time_of_day


def who(lang: Language, snapshot: DuelSnapshot, seat: int) -> str:
    if seat == snapshot.duel.dealer_seat:
        return lang.say("Dealer")
    return name(snapshot.people[seat])


def until(lang: Language, duel: DuelGame) -> str:
    # Translators: like "Until 20:15 (in 3 minutes)".
    until = lang.say(
        "Until {time} ({when})", time=time_of_day(duel.deadline), when=countdown(duel.deadline)
    )
    return small(until)


def rules_line(lang: Language, duel: DuelGame) -> str:
    if duel.rule_set is RuleSet.CASINO:
        sentences = [lang.say("Casino rules: aces count 1 or 11, and one card is face up.")]
    else:
        sentences = [lang.say("Classic rules: secret hands, and aces count 1.")]
    if duel.dealer_seat:
        sentences.append(lang.say("The dealer can't see your secret cards."))
    return small(" ".join(sentences))


def _cards(view: DuelView, seat: int) -> str:
    return " ".join(f"`{RANKS[card - 1] if card else '?'}`" for card in view.hand(seat))


def holding(lang: Language, view: DuelView, seat: int) -> str:
    count = len(view.hand(seat))
    if not count:
        return lang.say("no cards")
    cards = _cards(view, seat)
    return lang.plural("{count} card: {cards}", "{count} cards: {cards}", count, cards=cards)


def seat_line(lang: Language, snapshot: DuelSnapshot, view: DuelView, seat: int) -> str:
    cards = _cards(view, seat) or lang.say("no cards")
    line = f"**{seat} · {who(lang, snapshot, seat)}:** {cards}"
    if view.outcome and view.hand(seat):
        return f"{line} = **{view.total(seat).value}**"
    if view.outcome or not view.actions_of(seat):
        return line
    return f"{line} · {', '.join(label(lang, action) for action in view.actions_of(seat))}"


def last_moves(lang: Language, view: DuelView, me: int, rival: str) -> str:
    """What each side did last, in the order in which they did it."""
    mine, theirs = view.actions_of(me)[-1:], view.actions_of(other(me))[-1:]
    my_move = their_move = ""
    if mine == (Action.HIT,):
        my_move = lang.say("You took a Hit.")
    elif mine:
        my_move = lang.say("You stood.")
    if theirs == (Action.HIT,):
        their_move = lang.say("{name} took a Hit.", name=rival)
    elif theirs:
        their_move = lang.say("{name} stood.", name=rival)
    return lines(my_move, their_move) if view.turn == me else lines(their_move, my_move)


def label(lang: Language, action: Action) -> str:
    if action is Action.HIT:
        return lang.say_as("button", "Hit")
    return lang.say_as("button", "Stand")


def offer(lang: Language, snapshot: DuelSnapshot) -> str:
    duel = snapshot.duel
    if duel.rematch_by is None:
        return ""
    return lang.say(
        "{name} offers a rematch until {time}.",
        name=who(lang, snapshot, duel.members[duel.rematch_by]),
        time=time_of_day(duel.deadline),
    )


def verdict(lang: Language, snapshot: DuelSnapshot) -> str:
    view = snapshot.duel.state.view()
    if view.outcome is None:
        idle = who(lang, snapshot, view.turn or 1)
        if view.actions_of(view.turn or 1):
            return lang.say(
                "**The duel is called off.**\nI couldn't show {name} their turn.", name=idle
            )
        return lang.say("**The duel is called off.**\n{name} never moved.", name=idle)
    winner = view.outcome.winner
    if winner is None:
        return lang.say("**It's a draw!**\nBoth stood on {total}.", total=view.total(1).value)
    loser = who(lang, snapshot, other(winner))
    high, low = view.total(winner).value, view.total(other(winner)).value
    if view.outcome.ending is Ending.BUST:
        why = lang.say("{name} went bust with {total}.", name=loser, total=low)
    elif view.outcome.ending is Ending.SHOWDOWN:
        why = lang.say("Both stood: {high} beats {low}.", high=high, low=low)
    elif snapshot.duel.resigned:
        why = lang.say("{name} resigned.", name=loser)
    else:
        why = lang.say("{name} ran out of time.", name=loser)
    return lines(lang.say("**{name} wins!**", name=who(lang, snapshot, winner)), why)


def head_to_head(lang: Language, snapshot: DuelSnapshot) -> str:
    if not snapshot.wins:
        return ""
    first, second = (snapshot.wins.get(snapshot.duel.seats[seat], 0) for seat in PLAYERS)
    score = f"{who(lang, snapshot, 1)} {first}–{second} {who(lang, snapshot, 2)}"
    if draws := snapshot.wins.get(None):
        return lang.plural(
            "Head to head: {score}, {count} draw",
            "Head to head: {score}, {count} draws",
            draws,
            score=score,
        )
    return lang.say("Head to head: {score}", score=score)
