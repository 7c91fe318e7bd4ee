"""A duel's public table and private panels. The table is drawn from the public view alone."""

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
    Address,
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


def address_of(duel: DuelGame) -> Address | None:
    return Address(duel.place_id, duel.channel_id, duel.message_id) if duel.message_id else None


def _version_of(duel: DuelGame) -> Version:
    return Version(duel.id, duel.revision)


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
            winner = words.who(lang, snapshot, 1 if duel.winner == duel.player1 else 2)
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


def panel(lang: Language, snapshot: DuelSnapshot, me: int, notice: str = "") -> Screen:
    duel, them = snapshot.duel, other(me)
    view = duel.state.view(me)
    rival = words.who(lang, snapshot, them)
    hands = lines(
        "## " + lang.say("Score: {total}", total=total_name(lang, view.total(me))),
        lang.say("**You** hold {cards}", cards=words.holding(lang, view, me)),
        lang.say("**{name}** holds {cards}", name=rival, cards=words.holding(lang, view, them)),
    )
    if duel.status is not DuelStatus.PLAYING:
        text = lines(hands, words.verdict(lang, snapshot), words.offer(lang, snapshot), notice)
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
    rival = words.who(lang, snapshot, other(seat))
    return note(
        lang.say(
            "{you}, {name} accepted. Your duel has begun!", you=mention(snapshot.ping), name=rival
        ),
        snapshot.ping,
    )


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
