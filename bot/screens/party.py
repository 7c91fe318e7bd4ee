"""Which screen each of a party's messages shows, and the party's pings."""

from collections.abc import Sequence
from functools import partial

from bot.language import Language, language_for
from bot.model.contests import ContestSnapshot, PartyBoard, Phase
from bot.model.solitaires import Status
from bot.screens import board as boards
from bot.screens import party_private, party_public
from bot.screens.markup import countdown, mention
from bot.screens.presses import parties as presses
from bot.transport.screen import GREY, Button, Frame, Notice, Pings, Screen, Style, Update, Version


def update(party: ContestSnapshot | PartyBoard) -> Update:
    if isinstance(party, PartyBoard):
        return _after_a_move(party)
    contest, private = party.contest, {}
    for user_id, entrant in party.entrants.items():
        lang, game = language_for(entrant.member.locale or party.locale), party.current.get(user_id)
        version = Version(contest.id, contest.round, game.version if game else 0, contest.revision)
        is_to_play = game is not None and game.status is Status.PLAYING
        build = partial(party_private.message, lang, party, user_id)
        private[user_id] = Frame(version, build, opens=is_to_play)
    placed = sum(game.version for game in party.current.values())
    build = partial(party_public.message, language_for(party.locale), party)
    return Update(
        public=Frame(Version(contest.id, step=contest.revision, moves=placed), build),
        private=private,
        awaited=[user_id for user_id, frame in private.items() if frame.opens],
        call=lambda user_ids: Notice(f"call {contest.round}", partial(call, party, user_ids)),
        notices=[Notice(f"warning {contest.cut_at}", partial(warning, party))]
        if contest.cut_at
        else [],
        posts_itself=contest.is_night and contest.phase is Phase.LOBBY,
        is_result=contest.phase is Phase.OVER,
    )


def _after_a_move(own: PartyBoard) -> Update:
    board, game = own.board, own.board.game
    build = partial(boards.playing, language_for(board.owner.locale or "en"), board)
    version = Version(own.ref.id, game.round, game.version)
    return Update(None, {game.user_id: Frame(version, build, opens=True)})


def options_unused(lang: Language) -> str:
    return lang.say(
        "You're in the party that was already here, which keeps its length. "
        "Only its host can change that, before it starts."
    )


def call(party: ContestSnapshot, user_ids: Sequence[int], link: str) -> Screen:
    """For those whose board cannot be sent."""
    lang, names = language_for(party.locale), " ".join(map(mention, user_ids))
    text = lang.say("{names} [The party]({link}) has dealt your cards.", names=names, link=link)
    return _ping(party, text, user_ids)


def warning(party: ContestSnapshot, link: str) -> Screen:
    user_ids = [game.user_id for game in party.unfinished()]
    text = language_for(party.locale).say(
        # Translators: {when} is like "in 30 seconds".
        "{names} Place a card, or [the party]({link}) goes on {when}.",
        names=" ".join(map(mention, user_ids)),
        link=link,
        when=countdown(party.contest.due_at),
    )
    return _ping(party, text, user_ids)


def _ping(party: ContestSnapshot, text: str, user_ids: Sequence[int]) -> Screen:
    label = language_for(party.locale).say_as("button", "My board")
    my_board = Button(label, presses.MyBoard(party.contest.id), Style.BLUE)
    return Screen([text, [my_board]], GREY, pings=Pings(user_ids))
