"""The public card of a face-off. It shows no score and no card until both have played."""

from collections import Counter
from functools import partial

from bot.core.letters import cut
from bot.core.markup import LISTED_NAME, countdown, lines, mention, names, small, table
from bot.core.members import Member
from bot.core.screen import (
    GOLD,
    GREY,
    Button,
    Frame,
    Notice,
    Part,
    Pings,
    Screen,
    Style,
    Update,
    Version,
    note,
)
from bot.features.contests.model import Phase
from bot.features.contests.screens import time_left
from bot.features.faceoff import presses
from bot.features.faceoff.model import FaceOffSnapshot
from bot.features.solitaire.board_screens import rival_name
from bot.features.solitaire.model import Board, Status
from bot.features.solitaire.modes import Addition
from bot.features.solitaire.presses import CompareInContest
from bot.features.solitaire.widgets import pair_picture, rules_button
from bot.language import Language, language_for


def update(face_off: FaceOffSnapshot) -> Update:
    """The card, and once it has ended, a ping for whoever finished first."""
    contest, lang = face_off.contest, language_for(face_off.locale)
    is_news = contest.phase.has_ended and face_off.has_both_players
    waiting = [game.user_id for game in face_off.games if is_news and game.awaits_result]
    pings = (partial(result_ping, lang, face_off, user_id) for user_id in waiting)
    return Update(
        Frame(Version(contest.id, revision=contest.revision), partial(message, lang, face_off)),
        notices=[Notice("result", ping, stays=True) for ping in pings],
        is_result=contest.phase is Phase.OVER,
    )


def message(lang: Language, face_off: FaceOffSnapshot) -> Screen:
    """A face-off in whatever state it is."""
    if face_off.contest.phase is Phase.LAPSED or not face_off.has_both_players:
        heading = "### " + lang.say("Face-off called off")
        return Screen([lines(heading, _why_no_result(lang, face_off))], GREY)
    if face_off.contest.phase is Phase.OVER:
        return _result(lang, face_off)
    return _open(lang, face_off)


def _open(lang: Language, face_off: FaceOffSnapshot) -> Screen:
    contest, named = face_off.contest, _names(face_off)
    pinged = [contest.guest_id] if face_off.pings_friend and contest.guest_id else []
    shown = named | {user_id: mention(user_id) for user_id in pinged}
    heading = lines(
        "### " + lang.say("Solitaire face-off"),
        lang.say("Same cards, one try each."),
    )
    players = lines(*(_progress(lang, face_off, user_id, who) for user_id, who in shown.items()))
    # Translators: {when} is like "in 2 days".
    terms = lang.say(
        "It ends {when}. Once you see a card, your game counts.", when=countdown(contest.deadline)
    )
    play = Button(
        lang.say_as("button", "Play these cards"), presses.PlayFaceOff(contest.id), Style.GREEN
    )
    others = [rules_button(lang)]
    if len(face_off.games) < len(named):
        others.append(Button(lang.say_as("button", "Decline"), presses.DeclineFaceOff(contest.id)))
    return Screen([heading, players, small(terms), [play], others], pings=Pings(pinged))


def _progress(lang: Language, face_off: FaceOffSnapshot, user_id: int, who: str) -> str:
    game = face_off.current.get(user_id)
    if game is None:
        return f"▫️ {who} · " + lang.say_as("face-off", "to play")
    if game.status is Status.PLAYING:
        return f"⏳ {who} · " + lang.say_as("face-off", "playing")
    return f"✅ {who} · " + lang.say_as("face-off", "finished")


def _result(lang: Language, face_off: FaceOffSnapshot) -> Screen:
    contest, named = face_off.contest, _names(face_off)
    heading = lang.say("The face-off is a tie")
    if contest.winner_id:
        heading = lang.say("{name} wins the face-off", name=named[contest.winner_id])
    scores = [(row.rank, str(row.points), named[row.member.id]) for row in face_off.round_results()]
    rows = table(scores, {1: "🏆"} if contest.winner_id else {})
    late = [
        small(lang.say("{name} ran out of time.", name=named[game.user_id]))
        for game in face_off.games
        if game.status is Status.TIMED_OUT
    ]
    rematch = Button(
        lang.say_as("button", "Rematch"), presses.FaceOffAgain(contest.id), Style.GREEN
    )
    # Compare takes the place of Play, so that a second tap posts nothing.
    compare = Button(lang.say_as("button", "Compare"), CompareInContest(contest.id, 1))
    footer = lines(*late, _head_to_head(lang, face_off))
    boards = [
        (row.member, face_off.current[row.member.id].view) for row in face_off.round_results()
    ]
    text = lines(f"### {heading}", *rows)
    return Screen([text, pair_picture(lang, boards), footer, [compare], [rematch]], GOLD)


def _why_no_result(lang: Language, face_off: FaceOffSnapshot) -> str:
    if not face_off.has_both_players:
        return lang.say("One of its players had their data deleted.")
    named = _names(face_off)
    for user_id, entrant in face_off.entrants.items():
        if entrant.is_away:
            return lang.say("{name} declined, so there is no result.", name=named[user_id])
    if not face_off.games:
        return lang.say("Nobody played in time, so there is no result.")
    absent = named[face_off.other(face_off.games[0].user_id)]
    return lang.say("{name} didn't play in time, so there is no result.", name=absent)


def _head_to_head(lang: Language, face_off: FaceOffSnapshot) -> str:
    named, wins = _names(face_off), Counter(face_off.wins)
    leader, other = sorted(named, key=lambda user_id: -wins[user_id])
    score = f"{wins[leader]}–{wins[other]}"
    # Translators: {score} counts the face-offs that two friends have each won.
    facts = [lang.say("Level at {score}", score=score)]
    if wins[leader] > wins[other]:
        facts = [lang.say("{name} leads {score}", name=named[leader], score=score)]
    if wins[None]:
        facts.append(lang.plural("{count} tie", "{count} ties", wins[None]))
    return small(" · ".join(facts))


def _names(face_off: FaceOffSnapshot) -> dict[int, str]:
    return names((entrant.member for entrant in face_off.entrants.values()), LISTED_NAME)


def result_ping(lang: Language, face_off: FaceOffSnapshot, user_id: int, link: str) -> Screen:
    """For whoever finished first."""
    if face_off.contest.phase is not Phase.OVER:
        ended = lang.say(
            "{you}, [your face-off]({link}) is called off.", you=mention(user_id), link=link
        )
        return note(f"{ended} {_why_no_result(lang, face_off)}", ping=user_id)
    text = lang.say(
        "{you}, your face-off with {name} is over. [See the result]({link})",
        you=mention(user_id),
        name=_names(face_off)[face_off.other(user_id)],
        link=link,
    )
    return note(text, ping=user_id)


def already_open(lang: Language, link: str) -> Screen:
    """A pair has one face-off at a time."""
    return note(lang.say("You two already have [a face-off]({link}) to finish.", link=link))


def committed(lang: Language) -> str:
    """For a player who would decline too late."""
    return lang.say("You've seen the cards, so your game counts. **Play these cards** opens it.")


def news(lang: Language, board: Board) -> str:
    return (
        lang.say("This face-off was called off.") if board.is_called_off else time_left(lang, board)
    )


def outcome(lang: Language, board: Board) -> Addition:
    """A private result cannot be edited for long, so it says only what will stay true."""
    if board.rival is None:
        return Addition(lang.say("This face-off was called off."))
    who, theirs, score = rival_name(board), board.rival.score, board.game.view.score
    if theirs is None:
        return Addition(
            lang.say("**You finished first.** The card in the channel shows how it ends.")
        )
    if score == theirs:
        return Addition(lang.say("**It's a tie** with {name}.", name=who))
    if score > theirs:
        return Addition(lang.say("**You win!** {name} scored {score}.", name=who, score=theirs))
    return Addition(lang.say("**{name} wins** with {score}.", name=who, score=theirs))


def waiting_button(lang: Language, face_off_id: int, friend: Member) -> Button:
    label = lang.say_as("button", "Face-off with {name}", name=cut(friend.name or "?", 10))
    return Button(label, presses.OpenFaceOff(face_off_id), Style.GREEN)


def offer_to(lang: Language, friend_id: int) -> list[Part]:
    button = Button(lang.say_as("button", "Face-off"), presses.OfferFaceOff(friend_id), Style.BLUE)
    return [[button], small(lang.say("The same solitaire cards, whenever you each like."))]
