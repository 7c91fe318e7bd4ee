"""The end of a duel. Rematch is always where no move's button has been or will be."""

from bot.core.markup import bold, lines, small, time_of_day
from bot.core.screen import GOLD, GREY, Button, Divider, Part, Screen, Style
from bot.engine.duel import PLAYERS, other
from bot.features.duel import presses, words
from bot.features.duel.matches import Hand
from bot.features.duel.model import DuelGame, DuelSnapshot, DuelStatus
from bot.features.duel.rule_sets import RULE_SETS
from bot.language import Language

_MOST_HANDS = 15  # Drawn hands can make a match of any length.


def screen(lang: Language, snapshot: DuelSnapshot, me: int | None = None) -> Screen:
    """For the player in seat `me`, or for the channel. Only one of the two has the picture."""
    duel, hand = snapshot.duel, snapshot.duel.match.hand
    is_over = duel.status is DuelStatus.OVER
    verdict = _verdict(lang, snapshot, me) if is_over else _called_off(lang, snapshot, me)
    buttons, offer = _buttons(lang, snapshot, me), _offer(lang, snapshot, me)
    record = small(_record(lang, snapshot, words.addressed(snapshot, me)))
    hands, picture = _hands(lang, snapshot, me), words.picture(lang, snapshot, hand, me)
    if duel.dealer_seat:
        parts: list[Part] = [verdict, *buttons, picture, Divider(), lines(hands, record)]
    elif me:
        holdings = lines(words.holdings(lang, snapshot, hand, me), hands)
        parts = [verdict, *buttons, offer, Divider(), holdings, Divider(), record]
    else:
        rules = small(words.rules_name(lang, duel.rule_set))
        parts = [
            verdict,
            picture,
            lines(hands, rules),
            Divider(),
            offer,
            *buttons,
            _next_up(lang, duel),
        ]
        parts += [Divider(), record]
    is_gold = is_over and me in (None, hand.winner)
    return Screen(parts, GOLD if is_gold else GREY, as_text=me in snapshot.text_seats)


def _verdict(lang: Language, snapshot: DuelSnapshot, me: int | None) -> str:
    hand = snapshot.duel.match.hand
    if hand.winner is None:
        heading = "## " + lang.say("It's a draw!")
    elif words.addressed(snapshot, me) is None:
        winner = words.who(lang, snapshot, hand.winner)
        heading = "### " + lang.say("**{name} wins!**", name=winner)
    else:
        heading = "## " + (lang.say("You win!") if hand.winner == me else lang.say("You lose"))
    score = bold(words.match_score(lang, snapshot, me)) if snapshot.duel.first_to > 1 else ""
    is_first = snapshot.duel.is_first_win and words.addressed(snapshot, me) in (None, hand.winner)
    honour = f"🏅 {bold(lang.say('First win'))}" if is_first else ""
    return lines(heading, honour, score, _story(lang, snapshot, me), *_runs(lang, snapshot))


def _story(lang: Language, snapshot: DuelSnapshot, me: int | None) -> str:
    match = snapshot.duel.match
    if behind := match.came_back_from:
        return lang.say("A comeback from {own}–{theirs} down!", own=behind[0], theirs=behind[1])
    return words.ending(lang, snapshot, match.hand, me)


def _runs(lang: Language, snapshot: DuelSnapshot) -> list[str]:
    duel, winner = snapshot.duel, snapshot.duel.match.hand.winner
    if not (duel.ended_run and winner):
        return [words.run_line(lang, snapshot)]
    loser = words.who(lang, snapshot, other(winner), words.SHORT_NAME)
    ended = lang.say("That ends {name}'s run of {count}.", name=loser, count=duel.ended_run)
    return [ended, words.run_line(lang, snapshot)]


def _next_up(lang: Language, duel: DuelGame) -> list[Button]:
    if duel.stays_on is None:
        return []
    label = lang.say_as("button", "Challenge the winner")
    if duel.winner is None:
        # Translators: it invites the player who "holds the table".
        label = lang.say_as("button", "Challenge the holder")
    return [Button(label, presses.ChallengeWinner(duel.id), Style.BLUE)]


def _other_rules(lang: Language, duel: DuelGame) -> Button:
    number = (RULE_SETS.index(duel.rule_set) + 1) % len(RULE_SETS)
    label = lang.say_as("button", "Try {rules}", rules=words.rules_name(lang, RULE_SETS[number]))
    return Button(label, presses.TryRules(duel.id, number), Style.BLUE)


def _called_off(lang: Language, snapshot: DuelSnapshot, me: int | None) -> str:
    duel, idle = snapshot.duel, snapshot.duel.match.hand.turn or 1
    name = words.who(lang, snapshot, idle)
    if duel.forfeited_by:
        why = words.resigned(lang, snapshot, duel.forfeited_by, me)
    elif duel.loses_by_idling(idle):
        why = lang.say("I couldn't show {name} their turn.", name=name)
    elif idle in duel.match.movers:
        why = lang.say("{name} ran out of time.", name=name)
    else:
        why = lang.say("{name} never moved.", name=name)
    return lines(lang.say("**The duel is called off.**"), why)


def _hands(lang: Language, snapshot: DuelSnapshot, me: int | None) -> str:
    """A match's hands in order."""
    match = snapshot.duel.match
    if match.first_to == 1:
        return ""
    played = [
        f"`{number}.` {_hand(lang, snapshot, hand, me)}"
        for number, hand in enumerate(match.hands, 1)
        if hand.was_played_out
    ]
    return lines(*played[-_MOST_HANDS:])


def _hand(lang: Language, snapshot: DuelSnapshot, hand: Hand, me: int | None) -> str:
    """Who won it, and both totals, the winner's first. A bust is struck out."""
    seat = hand.winner or 1
    winner = words.short(lang, snapshot, seat, me) if hand.winner else lang.say("Draw")
    theirs = hand.state.total(hand.player(other(seat)))
    beaten = f"~~{theirs.value}~~" if theirs.bust else theirs.value
    return f"{winner} · {hand.total(seat)}–{beaten}"


def _record(lang: Language, snapshot: DuelSnapshot, me: int | None) -> str:
    if snapshot.duel.status is DuelStatus.CALLED_OFF:
        return lang.say("It counts for nobody.")
    wins = {seat: snapshot.wins.get(snapshot.duel.seats[seat], 0) for seat in PLAYERS}
    score = f"{wins[me]}–{wins[other(me)]}" if me else words.score(lang, snapshot, me, wins)
    if draws := snapshot.wins.get(None):
        return lang.plural(
            "Head to head: {score}, {count} draw",
            "Head to head: {score}, {count} draws",
            draws,
            score=score,
        )
    return lang.say("Head to head: {score}", score=score)


def _offer(lang: Language, snapshot: DuelSnapshot, me: int | None) -> str:
    duel, time = snapshot.duel, time_of_day(snapshot.duel.deadline)
    if duel.rematch_by:
        seat = duel.members[duel.rematch_by]
        if seat == me:
            return lang.say("You offered a rematch. It stands until {time}.", time=time)
        name = words.who(lang, snapshot, seat)
        return lang.say("{name} offers a rematch until {time}.", name=name, time=time)
    if duel.declined_by is None:
        return ""
    if duel.declined_by == me:
        return lang.say("You declined the rematch.")
    return lang.say(
        "{name} declined the rematch.", name=words.who(lang, snapshot, duel.declined_by)
    )


def _buttons(lang: Language, snapshot: DuelSnapshot, me: int | None) -> list[list[Button]]:
    duel = snapshot.duel
    rematch = Button(lang.say_as("button", "Rematch"), presses.Rematch(duel.id), Style.GREEN)
    if duel.dealer_seat:
        return [[rematch], [_other_rules(lang, duel)]]
    if duel.rematch_by is None:
        return [[rematch] if me else [rematch, words.rules_button(lang)]]
    withdraw = Button(lang.say_as("button", "Withdraw"), presses.WithdrawRematch(duel.id))
    decline = Button(lang.say_as("button", "Decline"), presses.RefuseRematch(duel.id))
    if me is None:
        return [[withdraw], [rematch, decline]]
    is_mine = duel.members[duel.rematch_by] == me
    return [[Button(rematch.label), withdraw] if is_mine else [rematch, decline]]
