"""A duel's public table and private panels. The table is drawn from the public view alone."""

from collections.abc import Sequence
from functools import partial

from bot.engine import Action
from bot.engine.duel import PLAYERS, other
from bot.language import Language, language_for
from bot.model.duels import DuelGame, DuelSnapshot, DuelStatus
from bot.render import duel as drawing
from bot.render.names import total_name
from bot.screens import duel_words as words
from bot.screens import presses
from bot.screens.markup import bold, countdown, lines, mention, small
from bot.transport.screen import (
    GOLD,
    GREEN,
    GREY,
    Button,
    Frame,
    Part,
    Picture,
    Pings,
    Screen,
    Style,
    Update,
    Version,
    note,
)


def _version_of(duel: DuelGame) -> Version:
    return Version(duel.id, duel.revision)


def update(snapshot: DuelSnapshot) -> Update:
    """The table, both panels, and any ping."""
    if snapshot.is_abandoned:
        return _abandoned(snapshot)
    duel = snapshot.duel
    version, is_on = _version_of(duel), duel.status is DuelStatus.PLAYING
    panels = {}
    for user_id, seat in duel.members.items():
        if duel.status.was_dealt:
            build = partial(panel, _language_of(snapshot, user_id), snapshot, seat)
            panels[user_id] = Frame(version, build, opens=is_on)
    ping = _reminder if snapshot.is_reminder else _begun
    return Update(
        public=Frame(version, partial(table, language_for(snapshot.locale), snapshot)),
        private=panels,
        awaited=[duel.seats[duel.state.turn]] if is_on and duel.state.turn else [],
        call=partial(_call, snapshot),
        notices=[partial(ping, snapshot, snapshot.ping)] if snapshot.ping and is_on else [],
        is_result=duel.status is DuelStatus.OVER,
    )


def _language_of(snapshot: DuelSnapshot, user_id: int) -> Language:
    return language_for(snapshot.people[snapshot.duel.members[user_id]].locale or snapshot.locale)


def _abandoned(snapshot: DuelSnapshot) -> Update:
    """Every message of a duel that is no longer stored, because a player deleted their data."""
    duel = snapshot.duel

    def frame(locale: str | None) -> Frame:
        lang = language_for(locale or snapshot.locale)
        if duel.winner:
            winner = words.who(lang, snapshot, 1 if duel.winner == duel.player1 else 2)
            text = lang.say("**{name} wins!** The other player left.", name=winner)
        else:
            text = lang.say("This challenge is closed, because a player left.")
        return Frame(_version_of(duel), lambda: note(text))

    panels = {user: frame(snapshot.people[seat].locale) for user, seat in duel.members.items()}
    return Update(frame(None), panels)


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
    seats = lines(*(words.seat_line(lang, snapshot, view, seat) for seat in PLAYERS))
    rules = Button(lang.say_as("button", "Rules"), presses.DuelRules())
    if is_on and view.turn:
        turn = lang.say("**{name} to play**", name=words.who(lang, snapshot, view.turn))
        hand = Button(lang.say_as("button", "My hand"), presses.MyHand(duel.id))
        parts: list[Part] = [
            lines(seats, words.rules_line(lang, duel)),
            picture,
            lines(turn, words.until(lang, duel)),
        ]
        return Screen([*parts, _moves(lang, duel, enabled=True), [hand, rules]])
    below = lines(small(words.head_to_head(lang, snapshot)), words.offer(lang, snapshot))
    parts = [lines(words.verdict(lang, snapshot), seats), picture, below]
    return Screen([*parts, [_rematch(lang, duel), rules]], GOLD if view.outcome else GREY)


def panel(lang: Language, snapshot: DuelSnapshot, me: int) -> Screen:
    duel, them = snapshot.duel, other(me)
    view = duel.state.view(me)
    rival = words.who(lang, snapshot, them)
    hands = lines(
        "## " + lang.say("Score: {total}", total=total_name(lang, view.total(me))),
        lang.say("**You** hold {cards}", cards=words.holding(lang, view, me)),
        lang.say("**{name}** holds {cards}", name=rival, cards=words.holding(lang, view, them)),
    )
    if duel.status is not DuelStatus.PLAYING:
        text = lines(hands, words.verdict(lang, snapshot), words.offer(lang, snapshot))
        return Screen([text, [_rematch(lang, duel)]], GREY)
    story = words.last_moves(lang, view, me, rival)
    resign = Button(lang.say_as("button", "Resign"), presses.Resign(duel.id))
    more = [Button(lang.say_as("button", "Refresh"), presses.Refresh(duel.id)), resign]
    if view.turn == me:
        again = ""
        if view.actions_of(me)[-1:] == (Action.STAND,):
            again = lang.say("You may stand again, or change your mind and hit.")
        turn = lines(lang.say("**Your turn**"), again, words.until(lang, duel))
        moves = _moves(lang, duel, enabled=True)
        return Screen([lines(hands, story, turn), moves, more], GREEN)
    waiting = lines(
        lang.say("Waiting for {name}…", name=rival),
        small(lang.say("If the table says it's your turn, press **Refresh**.")),
    )
    moves = _moves(lang, duel, enabled=False)
    return Screen([lines(hands, story, waiting), moves, more], GREY)


def _begun(snapshot: DuelSnapshot, user_id: int, link: str) -> Screen:
    lang = _language_of(snapshot, user_id)
    rival = words.who(lang, snapshot, other(snapshot.duel.members[user_id]))
    text = lang.say(
        "{you}, {name} accepted. [Your duel]({link}) has begun!",
        you=mention(user_id),
        name=rival,
        link=link,
    )
    return note(text, user_id)


def _reminder(snapshot: DuelSnapshot, user_id: int, link: str) -> Screen:
    lang = _language_of(snapshot, user_id)
    text = lang.say(
        "{you}, you have a minute left to move in [your duel]({link}).",
        you=mention(user_id),
        link=link,
    )
    return note(text, user_id)


def _call(snapshot: DuelSnapshot, user_ids: Sequence[int], link: str) -> Screen:
    """For a player whose panel is out of reach."""
    [user_id] = user_ids
    lang = _language_of(snapshot, user_id)
    text = lang.say(
        "{you}, it's your turn in [your duel]({link}).", you=mention(user_id), link=link
    )
    hand = Button(lang.say_as("button", "My hand"), presses.MyHand(snapshot.duel.id), Style.BLUE)
    return Screen([text, [hand]], GREY, pings=Pings([user_id]))


def _invitation(lang: Language, snapshot: DuelSnapshot) -> Screen:
    duel, inviter = snapshot.duel, words.who(lang, snapshot, 1)
    buttons = [Button(lang.say_as("button", "Accept"), presses.Accept(duel.id), Style.GREEN)]
    if duel.player2:
        target = mention(duel.player2) if snapshot.ping else words.who(lang, snapshot, 2)
        heading = lang.say("{name} challenges {target} to blackjack!", name=inviter, target=target)
        buttons.append(Button(lang.say_as("button", "Decline"), presses.Decline(duel.id)))
    else:
        heading = lang.say("{name} challenges anyone to blackjack!", name=inviter)
    buttons.append(Button(lang.say_as("button", "Withdraw"), presses.Withdraw(duel.id)))
    # Translators: {when} is like "in 5 minutes".
    lapse = lang.say("The challenge lapses {when}.", when=countdown(duel.deadline))
    return Screen(
        [lines(bold(heading), lapse, words.rules_line(lang, duel)), buttons],
        pings=Pings([snapshot.ping] if snapshot.ping else []),
    )


def _never_dealt(lang: Language, snapshot: DuelSnapshot) -> str:
    inviter = words.who(lang, snapshot, 1)
    match snapshot.duel.status:
        case DuelStatus.DECLINED:
            target = words.who(lang, snapshot, 2)
            return lang.say("{target} declined {name}'s challenge.", target=target, name=inviter)
        case DuelStatus.WITHDRAWN:
            return lang.say("{name} withdrew the challenge.", name=inviter)
        case DuelStatus.CLOSED:
            return lang.say("This challenge is closed, because the two began another duel.")
    return lang.say(
        "{name}'s challenge lapsed. To play the dealer at once, see `/help`.", name=inviter
    )


def _moves(lang: Language, duel: DuelGame, *, enabled: bool) -> list[Button]:
    hit, stand = words.label(lang, Action.HIT), words.label(lang, Action.STAND)
    if not enabled:
        return [Button(hit), Button(stand)]
    return [
        Button(hit, presses.Hit(duel.id, duel.version), Style.BLUE),
        Button(stand, presses.Stand(duel.id, duel.version), Style.BLUE),
    ]


def _rematch(lang: Language, duel: DuelGame) -> Button:
    return Button(lang.say_as("button", "Rematch"), presses.Rematch(duel.id), Style.GREEN)
