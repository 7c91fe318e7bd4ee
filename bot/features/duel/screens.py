"""Which of a duel's screens each of its messages shows, and its pings."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.core.markup import mention
from bot.core.screen import GREY, Button, Frame, Notice, Pings, Screen, Style, Update, Version, note
from bot.engine.duel import other
from bot.features.duel import invitation_screens as invitation
from bot.features.duel import play_screens as play
from bot.features.duel import presses
from bot.features.duel import result_screens as result
from bot.features.duel.model import DuelGame, DuelSnapshot, DuelStatus
from bot.features.duel.words import who
from bot.language import Language, language_for


def _version_of(duel: DuelGame) -> Version:
    return Version(duel.id, revision=duel.revision)


def update(snapshot: DuelSnapshot) -> Update:
    """The public message, each player's panel, and any ping."""
    if snapshot.duel.status is DuelStatus.ABANDONED:
        return _abandoned(snapshot)
    duel = snapshot.duel
    version, is_on = _version_of(duel), duel.status is DuelStatus.PLAYING
    panels = {}
    for user_id, seat in duel.members.items():
        if duel.status.was_dealt:
            build = partial(panel, _language_of(snapshot, user_id), snapshot, seat)
            panels[user_id] = Frame(version, build, opens=is_on and not duel.dealer_seat)
    return Update(
        public=Frame(version, partial(public, language_for(snapshot.locale), snapshot)),
        private=panels,
        awaited=[duel.seats[duel.turn]] if duel.turn else [],
        call=lambda user_ids: Notice(
            f"call {duel.id} {duel.version}", partial(_call, snapshot, user_ids)
        ),
        notices=list(_notices(snapshot)),
        is_result=duel.status is DuelStatus.OVER,
    )


def _notices(snapshot: DuelSnapshot) -> Iterator[Notice]:
    duel = snapshot.duel
    if duel.turn is None:
        return
    if duel.seat_to_call and duel.seat_to_call not in duel.match.movers:
        yield Notice(f"begun {duel.id}", partial(_begun, snapshot, duel.seats[duel.seat_to_call]))
    if duel.is_reminded:
        yield Notice(
            f"reminder {duel.deadline}", partial(_reminder, snapshot, duel.seats[duel.turn])
        )


def _language_of(snapshot: DuelSnapshot, user_id: int) -> Language:
    return language_for(snapshot.people[snapshot.duel.members[user_id]].locale or snapshot.locale)


def _abandoned(snapshot: DuelSnapshot) -> Update:
    """Every message of a duel whose player has deleted their data."""
    duel = snapshot.duel

    def frame(locale: str | None) -> Frame:
        lang = language_for(locale or snapshot.locale)
        if duel.winner:
            winner = who(lang, snapshot, 1 if duel.winner == duel.player1 else 2)
            text = lang.say("**{name} wins!** The other player left.", name=winner)
        else:
            text = lang.say("This duel is closed, because a player left.")
        return Frame(_version_of(duel), lambda: note(text))

    panels = {user: frame(snapshot.people[seat].locale) for user, seat in duel.members.items()}
    return Update(frame(None), panels)


def public(lang: Language, snapshot: DuelSnapshot) -> Screen:
    """It shows no secret card. Against the dealer, the player's own are no secret."""
    duel = snapshot.duel
    if not duel.status.was_dealt:
        return invitation.screen(lang, snapshot)
    if duel.dealer_seat:
        return panel(lang, snapshot, other(duel.dealer_seat))
    if duel.status is DuelStatus.PLAYING:
        return play.public(lang, snapshot)
    return result.screen(lang, snapshot)


def panel(lang: Language, snapshot: DuelSnapshot, me: int) -> Screen:
    if snapshot.duel.status is DuelStatus.PLAYING:
        return play.panel(lang, snapshot, me)
    return result.screen(lang, snapshot, me)


def options_unused(lang: Language) -> str:
    return lang.say("That is the duel you were already playing. Finish it to use those options.")


def _begun(snapshot: DuelSnapshot, user_id: int, link: str) -> Screen:
    lang = _language_of(snapshot, user_id)
    rival = who(lang, snapshot, other(snapshot.duel.members[user_id]))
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
