"""A duel's public table and private panels. The table is drawn from the public view alone."""

from functools import partial

from bot.engine import Action, DuelView, Ending
from bot.engine.cards import RANKS
from bot.engine.duel import PLAYERS, other
from bot.language import Language, language_for
from bot.model.duels import DuelGame, DuelSnapshot, DuelStatus, RuleSet
from bot.render import duel as drawing
from bot.render.names import total_name
from bot.screens import presses
from bot.screens.markup import bold, countdown, lines, mention, name, small, time_of_day
from bot.transport.screen import (
    GOLD,
    GREEN,
    GREY,
    Address,
    Button,
    Frame,
    Part,
    Picture,
    Screen,
    Style,
    Update,
    Version,
    note,
)


def address_of(duel: DuelGame) -> Address | None:
    return Address(duel.place_id, duel.channel_id, duel.message_id) if duel.message_id else None


def _version_of(duel: DuelGame) -> Version:
    """Release 1.0, which may run beside this one during a deploy, does not raise the revision."""
    return duel.id, duel.revision, duel.status.was_dealt, duel.version, not duel.is_waiting


def update(snapshot: DuelSnapshot, asker: int | None = None, notice: str = "") -> Update:
    """The table and both panels. The asker's panel ends with the notice."""
    duel = snapshot.duel
    version = _version_of(duel)
    panels = {}
    for user_id, seat in duel.members.items():
        if duel.status.was_dealt:
            lang = language_for(snapshot.people[seat].locale or snapshot.locale)
            build = partial(panel, lang, snapshot, seat, notice if user_id == asker else "")
            panels[user_id] = Frame(version, build, opens=duel.status is DuelStatus.PLAYING)
    public = Frame(version, partial(table, language_for(snapshot.locale), snapshot))
    return Update(duel.id, duel.revision, address_of(duel), public, panels)


def abandoned(snapshot: DuelSnapshot) -> Update:
    """Every message of a duel that is no longer stored, because a player deleted their data."""
    duel = snapshot.duel

    def frame(locale: str | None) -> Frame:
        lang = language_for(locale or snapshot.locale)
        if duel.winner:
            winner = _who(lang, snapshot, 1 if duel.winner == duel.player1 else 2)
            text = lang.say("**{name} wins!** The other player left.", name=winner)
        else:
            text = lang.say("This challenge is closed, because a player left.")
        return Frame(_version_of(duel), lambda: note(text))

    panels = {user: frame(snapshot.people[seat].locale) for user, seat in duel.members.items()}
    return Update(duel.id, duel.revision, address_of(duel), frame(None), panels)


def table(lang: Language, snapshot: DuelSnapshot) -> Screen:
    duel = snapshot.duel
    if duel.status is DuelStatus.INVITED:
        return _invitation(lang, snapshot)
    if not duel.status.was_dealt:
        return note(_never_dealt(lang, snapshot))
    view, is_on = duel.state.view(), duel.status is DuelStatus.PLAYING
    names = {seat: snapshot.people[seat].name for seat in PLAYERS}
    if duel.dealer_seat:
        names[duel.dealer_seat] = lang.say("Dealer")
    draw = partial(drawing.picture, lang, view, names, is_on)
    picture = Picture(draw, drawing.description(lang, view))
    seats = lines(*(_seat(lang, snapshot, view, seat) for seat in PLAYERS))
    rules = Button(lang.say_as("button", "Rules"), presses.DuelRules())
    if is_on and view.turn:
        turn = lang.say("**{name} to play**", name=_who(lang, snapshot, view.turn))
        hand = Button(lang.say_as("button", "My hand"), presses.MyHand(duel.id))
        parts: list[Part] = [
            lines(seats, _rules(lang, duel)),
            picture,
            lines(turn, _until(lang, duel)),
        ]
        return Screen([*parts, _moves(lang, duel, enabled=True), [hand, rules]])
    below = lines(small(_head_to_head(lang, snapshot)), _offer(lang, snapshot))
    parts = [lines(_verdict(lang, snapshot), seats), picture, below]
    return Screen([*parts, [_rematch(lang, duel), rules]], GOLD if view.outcome else GREY)


def panel(lang: Language, snapshot: DuelSnapshot, me: int, notice: str = "") -> Screen:
    duel, them = snapshot.duel, other(me)
    view = duel.state.view(me)
    rival = _who(lang, snapshot, them)
    hands = lines(
        "## " + lang.say("Score: {total}", total=total_name(lang, view.total(me))),
        lang.say("**You** hold {cards}", cards=_holding(lang, view, me)),
        lang.say("**{name}** holds {cards}", name=rival, cards=_holding(lang, view, them)),
    )
    if duel.status is not DuelStatus.PLAYING:
        text = lines(hands, _verdict(lang, snapshot), _offer(lang, snapshot), notice)
        return Screen([text, [_rematch(lang, duel)]], GREY)
    story = _last_moves(lang, view, me, rival)
    resign = Button(lang.say_as("button", "Resign"), presses.Resign(duel.id))
    more = [Button(lang.say_as("button", "Refresh"), presses.Refresh(duel.id)), resign]
    if view.turn == me:
        again = ""
        if view.actions_of(me)[-1:] == (Action.STAND,):
            again = lang.say("You may stand again, or change your mind and hit.")
        turn = lines(lang.say("**Your turn**"), again, _until(lang, duel))
        moves = _moves(lang, duel, enabled=True)
        return Screen([lines(hands, story, turn), moves, more, notice], GREEN)
    waiting = lines(
        lang.say("Waiting for {name}…", name=rival),
        small(lang.say("If the table says it's your turn, press **Refresh**.")),
    )
    moves = _moves(lang, duel, enabled=False)
    return Screen([lines(hands, story, waiting), moves, more, notice], GREY)


def checked(lang: Language, now: int) -> str:
    return small(lang.say("Checked at {time}", time=f"<t:{now}:T>"))


def already_playing(lang: Language, link: str) -> str:
    return lang.say("You're already in [this duel]({link}). Finish it or resign first.", link=link)


def moved(lang: Language, link: str) -> Screen:
    """What is left of an invitation or a table that was posted again."""
    return note(lang.say("This duel [continues here]({link}).", link=link))


def begun(snapshot: DuelSnapshot) -> Screen:
    """Pings the player who was waiting, so it is in their language."""
    assert snapshot.ping
    seat = snapshot.duel.members[snapshot.ping]
    lang = language_for(snapshot.people[seat].locale or snapshot.locale)
    rival = _who(lang, snapshot, other(seat))
    return note(
        lang.say(
            "{you}, {name} accepted. Your duel has begun!", you=mention(snapshot.ping), name=rival
        )
    )


def _invitation(lang: Language, snapshot: DuelSnapshot) -> Screen:
    duel, inviter = snapshot.duel, _who(lang, snapshot, 1)
    buttons = [Button(lang.say_as("button", "Accept"), presses.Accept(duel.id), Style.GREEN)]
    if duel.player2:
        target = mention(duel.player2) if snapshot.ping else _who(lang, snapshot, 2)
        heading = lang.say("{name} challenges {target} to blackjack!", name=inviter, target=target)
        buttons.append(Button(lang.say_as("button", "Decline"), presses.Decline(duel.id)))
    else:
        heading = lang.say("{name} challenges anyone to blackjack!", name=inviter)
    buttons.append(Button(lang.say_as("button", "Withdraw"), presses.Withdraw(duel.id)))
    # Translators: {when} is like "in 5 minutes".
    lapse = lang.say("The challenge lapses {when}.", when=countdown(duel.deadline))
    return Screen([lines(bold(heading), lapse, _rules(lang, duel)), buttons])


def _never_dealt(lang: Language, snapshot: DuelSnapshot) -> str:
    inviter = _who(lang, snapshot, 1)
    match snapshot.duel.status:
        case DuelStatus.DECLINED:
            target = _who(lang, snapshot, 2)
            return lang.say("{target} declined {name}'s challenge.", target=target, name=inviter)
        case DuelStatus.WITHDRAWN:
            return lang.say("{name} withdrew the challenge.", name=inviter)
        case DuelStatus.CLOSED:
            return lang.say("This challenge is closed, because the two began another duel.")
    return lang.say(
        "{name}'s challenge lapsed. To play the dealer at once, see `/help`.", name=inviter
    )


def _who(lang: Language, snapshot: DuelSnapshot, seat: int) -> str:
    if seat == snapshot.duel.dealer_seat:
        return lang.say("Dealer")
    return name(snapshot.people[seat])


def _until(lang: Language, duel: DuelGame) -> str:
    # Translators: like "Until 20:15 (in 3 minutes)".
    until = lang.say(
        "Until {time} ({when})", time=time_of_day(duel.deadline), when=countdown(duel.deadline)
    )
    return small(until)


def _rules(lang: Language, duel: DuelGame) -> str:
    if duel.rule_set is RuleSet.CASINO:
        sentences = [lang.say("Casino rules: aces count 1 or 11, and one card is face up.")]
    else:
        sentences = [lang.say("Classic rules: secret hands, and aces count 1.")]
    if duel.dealer_seat:
        sentences.append(lang.say("The dealer can't see your secret cards."))
    return small(" ".join(sentences))


def _cards(view: DuelView, seat: int) -> str:
    return " ".join(f"`{RANKS[card - 1] if card else '?'}`" for card in view.hand(seat))


def _holding(lang: Language, view: DuelView, seat: int) -> str:
    count = len(view.hand(seat))
    if not count:
        return lang.say("no cards")
    cards = _cards(view, seat)
    return lang.plural("{count} card: {cards}", "{count} cards: {cards}", count, cards=cards)


def _seat(lang: Language, snapshot: DuelSnapshot, view: DuelView, seat: int) -> str:
    cards = _cards(view, seat) or lang.say("no cards")
    line = f"**{seat} · {_who(lang, snapshot, seat)}:** {cards}"
    if view.outcome and view.hand(seat):
        return f"{line} = **{view.total(seat).value}**"
    if view.outcome or not view.actions_of(seat):
        return line
    return f"{line} · {', '.join(_label(lang, action) for action in view.actions_of(seat))}"


def _last_moves(lang: Language, view: DuelView, me: int, rival: str) -> str:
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


def _label(lang: Language, action: Action) -> str:
    if action is Action.HIT:
        return lang.say_as("button", "Hit")
    return lang.say_as("button", "Stand")


def _moves(lang: Language, duel: DuelGame, *, enabled: bool) -> list[Button]:
    hit, stand = _label(lang, Action.HIT), _label(lang, Action.STAND)
    if not enabled:
        return [Button(hit), Button(stand)]
    return [
        Button(hit, presses.Hit(duel.id, duel.version), Style.BLUE),
        Button(stand, presses.Stand(duel.id, duel.version), Style.BLUE),
    ]


def _rematch(lang: Language, duel: DuelGame) -> Button:
    return Button(lang.say_as("button", "Rematch"), presses.Rematch(duel.id), Style.GREEN)


def _offer(lang: Language, snapshot: DuelSnapshot) -> str:
    duel = snapshot.duel
    if duel.rematch_by is None:
        return ""
    return lang.say(
        "{name} offers a rematch until {time}.",
        name=_who(lang, snapshot, duel.members[duel.rematch_by]),
        time=time_of_day(duel.deadline),
    )


def _verdict(lang: Language, snapshot: DuelSnapshot) -> str:
    view = snapshot.duel.state.view()
    if view.outcome is None:
        idle = _who(lang, snapshot, view.turn or 1)
        return lang.say("**The duel is called off.**\n{name} never moved.", name=idle)
    winner = view.outcome.winner
    if winner is None:
        return lang.say("**It's a draw!**\nBoth stood on {total}.", total=view.total(1).value)
    loser = _who(lang, snapshot, other(winner))
    high, low = view.total(winner).value, view.total(other(winner)).value
    if view.outcome.ending is Ending.BUST:
        why = lang.say("{name} went bust with {total}.", name=loser, total=low)
    elif view.outcome.ending is Ending.SHOWDOWN:
        why = lang.say("Both stood: {high} beats {low}.", high=high, low=low)
    elif snapshot.duel.resigned:
        why = lang.say("{name} resigned.", name=loser)
    else:
        why = lang.say("{name} ran out of time.", name=loser)
    return lines(lang.say("**{name} wins!**", name=_who(lang, snapshot, winner)), why)


def _head_to_head(lang: Language, snapshot: DuelSnapshot) -> str:
    if not snapshot.wins:
        return ""
    first, second = (snapshot.wins.get(snapshot.duel.seats[seat], 0) for seat in PLAYERS)
    score = f"{_who(lang, snapshot, 1)} {first}–{second} {_who(lang, snapshot, 2)}"
    if draws := snapshot.wins.get(None):
        return lang.plural(
            "Head to head: {score}, {count} draw",
            "Head to head: {score}, {count} draws",
            draws,
            score=score,
        )
    return lang.say("Head to head: {score}", score=score)
