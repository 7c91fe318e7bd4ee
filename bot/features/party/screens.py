"""Which screen each of a party's messages shows, its private ones, and its pings."""

from collections.abc import Sequence
from functools import partial

from bot.core.markup import bold, countdown, lines, mention, small
from bot.core.parts import Parts
from bot.core.screen import (
    GOLD,
    GREEN,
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
from bot.features.contests.model import ContestSnapshot, Phase
from bot.features.party import presses
from bot.features.party import public_screens as party_public
from bot.features.party.model import PartyBoard
from bot.features.solitaire import board_screens as boards
from bot.features.solitaire import honours
from bot.features.solitaire import result_screens as result
from bot.features.solitaire.model import Status
from bot.features.solitaire.modes import Addition
from bot.features.solitaire.widgets import board_picture
from bot.language import Language, language_for
from bot.render.names import points_name


def update(parts: Parts, party: ContestSnapshot | PartyBoard) -> Update:
    if isinstance(party, PartyBoard):
        return _after_a_move(parts, party)
    contest, private = party.contest, {}
    for user_id, entrant in party.entrants.items():
        lang, game = language_for(entrant.member.locale or party.locale), party.current.get(user_id)
        version = Version(contest.id, contest.round, game.version if game else 0, contest.revision)
        is_to_play = game is not None and game.status is Status.PLAYING
        build = partial(private_message, lang, party, user_id, parts)
        private[user_id] = Frame(version, build, opens=is_to_play)
    placed = sum(game.version for game in party.current.values())
    build = partial(party_public.message, language_for(party.locale), party)
    notices = (
        [Notice(f"warning {contest.cut_at}", partial(warning, party))] if contest.cut_at else []
    )
    is_opening = contest.is_night and (contest.phase, contest.round) == (Phase.PLAYING, 1)
    if is_opening:  # This pings everyone, so nobody needs another call.
        notices.append(Notice("start", partial(call, party, list(party.entrants))))

    def call_to_board(user_ids: Sequence[int]) -> Notice:
        return Notice(f"call {contest.round}", partial(call, party, user_ids))

    return Update(
        public=Frame(Version(contest.id, step=contest.revision, moves=placed), build),
        private=private,
        awaited=[user_id for user_id, frame in private.items() if frame.opens],
        call=None if is_opening else call_to_board,
        notices=notices,
        posts_itself=contest.is_night and contest.phase is Phase.LOBBY,
        is_result=contest.phase is Phase.OVER,
    )


def _after_a_move(parts: Parts, own: PartyBoard) -> Update:
    board, game = own.board, own.board.game
    build = partial(boards.playing, language_for(board.owner.locale or "en"), board, parts)
    version = Version(own.ref.id, game.round, game.version)
    return Update(None, {game.user_id: Frame(version, build, opens=True)})


def options_unused(lang: Language) -> str:
    return lang.say(
        "You're in the party that was already here, which keeps its length. "
        "Only its host can change that, before it starts."
    )


def call(party: ContestSnapshot, user_ids: Sequence[int], link: str) -> Screen:
    """For those whose board cannot be sent, and for all who have waited for a game night."""
    lang, names = language_for(party.locale), " ".join(map(mention, user_ids))
    text = lang.say("{names} [The party]({link}) has dealt your cards.", names=names, link=link)
    if party.contest.is_night:
        text = lang.say(
            "{names} [Game night]({link}) has dealt your cards.", names=names, link=link
        )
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


def private_message(lang: Language, party: ContestSnapshot, user_id: int, parts: Parts) -> Screen:
    contest, game = party.contest, party.current.get(user_id)
    if game and game.status is Status.PLAYING:
        return boards.playing(lang, party.board_of(game), parts)
    if contest.phase in (Phase.LAPSED, Phase.CALLED_OFF):
        return party_public.message(lang, party)
    if game is None and not contest.phase.has_ended:
        return note(_when_you_play(lang, party))
    is_over = contest.phase is Phase.OVER
    heading = f"### {party_public.outcome(lang, party)}" if is_over else ""
    standing = _standing(lang, party, user_id)
    again = [party_public.play_again(lang, party)] if is_over else []
    if game is None or game.score is None:
        nothing = lang.say("You placed no card, so you score nothing in this deal.") if game else ""
        return Screen([lines(heading, nothing, standing), again], GREY)
    board = party.board_of(game)
    score = points_name(lang, game.score)
    if game.par is not None and game.score >= game.par and contest.phase is not Phase.PLAYING:
        score = lang.say("{deal} · par {par}", deal=score, par=game.par)
    cause = lang.say("Time ran out, so your last cards went into the lowest free slots.")
    earned = [result.honour_name(lang, honour) for honour in honours.of_game(game)]
    marks = lines(*(f"🏅 {bold(name)}" for name in earned))
    if not marks and game.usual is not None and game.score > game.usual:
        marks = bold(lang.say("{lead} above your usual", lead=game.score - game.usual))
    footer = small(cause) if game.status is Status.TIMED_OUT else boards.byline(lang, board)
    if is_over:
        text = lines(heading, standing, lang.say("This deal: {score}", score=score), marks, footer)
    else:
        text = lines(f"### {score}", marks, standing, footer)
    shown: list[Part] = [
        text,
        again,
        *result.next_steps(lang, board, parts, Addition()),
        board_picture(lang, game.view, ribbon=earned[0].upper() if earned else ""),
    ]
    return Screen(shown, GOLD if is_over else GREEN, board.player.as_text)


def _when_you_play(lang: Language, party: ContestSnapshot) -> str:
    contest = party.contest
    if contest.phase is Phase.LOBBY and not contest.is_night:
        return lang.say("You're in. Your board comes with the first deal.")
    # Translators: {when} is like "in 30 seconds".
    return lang.say("You're in. Your board comes {when}.", when=countdown(contest.deadline))


def _standing(lang: Language, party: ContestSnapshot, user_id: int) -> str:
    contest, totals = party.contest, party.totals()
    if contest.phase is Phase.PLAYING:
        when = countdown(contest.due_at)
        return lang.say("Waiting for the others. Time is up {when}.", when=when)
    rank = ""
    if mine := next((row for row in totals if row.member.id == user_id), None):
        rank = lang.say(
            "Your total is **{points}**: rank **{rank}** of {total}.",
            points=mine.points,
            rank=mine.rank,
            total=len(totals),
        )
    if contest.phase is Phase.OVER:
        return rank
    return lines(rank, bold(lang.say("Next deal {when}.", when=countdown(contest.deadline))))
