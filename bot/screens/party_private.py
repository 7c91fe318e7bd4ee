"""A member's private message in a party: their board, or what they are waiting for."""

from bot.language import Language
from bot.model.contests import ContestSnapshot, Phase
from bot.model.solitaires import Status
from bot.render.names import points_name
from bot.screens import board as boards
from bot.screens import party_public as public
from bot.screens import result
from bot.screens.markup import bold, countdown, lines, small
from bot.screens.parts import board_picture
from bot.transport.screen import GOLD, GREEN, GREY, Part, Screen, note


def message(lang: Language, party: ContestSnapshot, user_id: int) -> Screen:
    contest, game = party.contest, party.current.get(user_id)
    if game and game.status is Status.PLAYING:
        return boards.playing(lang, party.board_of(game))
    if contest.phase in (Phase.LAPSED, Phase.CALLED_OFF):
        return public.message(lang, party)
    if game is None and not contest.phase.has_ended:
        return note(_when_you_play(lang, party))
    is_over = contest.phase is Phase.OVER
    heading = f"### {public.outcome(lang, party)}" if is_over else ""
    standing = _standing(lang, party, user_id)
    again = [public.play_again(lang, party)] if is_over else []
    if game is None or game.score is None:
        nothing = lang.say("You placed no card, so you score nothing in this deal.") if game else ""
        return Screen([lines(heading, nothing, standing), again], GREY)
    board = party.board_of(game)
    score = points_name(lang, game.score)
    if game.par is not None and contest.phase is not Phase.PLAYING:
        score = lang.say("{deal} · par {par}", deal=score, par=game.par)
    cause = lang.say("Time ran out, so your last cards went into the lowest free slots.")
    footer = small(cause) if game.status is Status.TIMED_OUT else boards.byline(lang, board)
    if is_over:
        text = lines(heading, standing, lang.say("This deal: {score}", score=score), footer)
    else:
        text = lines(f"### {score}", standing, footer)
    parts: list[Part] = [
        text,
        again,
        result.study_buttons(lang, game),
        board_picture(lang, game.view),
    ]
    return Screen(parts, GOLD if is_over else GREEN, board.player.as_text)


def _when_you_play(lang: Language, party: ContestSnapshot) -> str:
    contest = party.contest
    if contest.phase is Phase.LOBBY and not contest.is_night:
        return lang.say("You're in. Your board comes when the party starts.")
    # Translators: {when} is like "in 30 seconds".
    return lang.say("You're in. Your board comes {when}.", when=countdown(contest.deadline))


def _standing(lang: Language, party: ContestSnapshot, user_id: int) -> str:
    contest, totals = party.contest, party.totals()
    if contest.phase is Phase.PLAYING:
        when = countdown(contest.due_at)
        return lang.say("Waiting for the others. Time is up {when}.", when=when)
    place = ""
    if mine := next((row for row in totals if row.member.id == user_id), None):
        place = lang.say(
            "Your total is **{points}**: rank **{rank}** of {total}.",
            points=mine.points,
            rank=mine.rank,
            total=len(totals),
        )
    if contest.phase is Phase.OVER:
        return place
    return lines(place, bold(lang.say("Next deal {when}.", when=countdown(contest.deadline))))
