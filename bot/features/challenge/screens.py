"""The public card of a challenge to friends. It shows no card until it has closed."""

from functools import partial

from bot.core import lists
from bot.core.markup import countdown, lines, small
from bot.core.screen import GREEN, GREY, Button, Frame, Screen, Style, Update, Version, note
from bot.core.visit import BOT_DM
from bot.features.challenge import presses
from bot.features.challenge.model import Challenge
from bot.features.solitaire.board_screens import rival_name
from bot.features.solitaire.model import Board, Status
from bot.features.solitaire.modes import Addition
from bot.features.solitaire.presses import CompareInContest
from bot.features.solitaire.widgets import pair_picture
from bot.language import Language, language_for
from bot.render.names import points_name


def update(challenge: Challenge) -> Update:
    """A challenge has only its card."""
    version = Version(challenge.contest.id, revision=challenge.contest.revision)
    frame = Frame(version, partial(message, language_for(challenge.locale), challenge))
    return Update(frame, is_result=challenge.contest.phase.has_ended and challenge.scores > 1)


def message(lang: Language, challenge: Challenge) -> Screen:
    """The score to beat, and the best scores so far."""
    contest, heading = challenge.contest, ""
    if challenge.host:
        host, points = challenge.host
        heading = lines(
            "### "
            + lang.say("{name} challenges you to solitaire", name=_names(challenge)[host.id]),
            lang.say("**{points}.** Same cards, one try.", points=points_name(lang, points)),
        )
    standings = [heading, _ranking(lang, challenge)]
    compare = Button(lang.say_as("button", "Compare"), CompareInContest(contest.id, 1))
    if contest.phase.has_ended:
        closed = small(lang.say("This challenge has closed."))
        picture = pair_picture(lang, challenge.best_boards) if challenge.best_boards else ""
        footer = lines(_verdict(lang, challenge), closed)
        return Screen([*standings, picture, footer, [compare]], GREY)
    # Translators: {when} is like "in 7 days".
    closing = small(lang.say("It closes {when}.", when=countdown(contest.deadline)))
    play = Button(
        lang.say_as("button", "Play these cards"), presses.TakeChallenge(contest.id), Style.GREEN
    )
    return Screen([*standings, lines(_verdict(lang, challenge), closing), [play], [compare]], GREEN)


def _names(challenge: Challenge) -> dict[int, str]:
    host = [challenge.host[0]] if challenge.host else []
    leaders = (row.member for row in challenge.leaders)
    return lists.crowd_names([*challenge.namesakes, *host, *leaders])


def _ranking(lang: Language, challenge: Challenge) -> str:
    if challenge.host and challenge.scores == 1:
        return ""
    more = lists.and_more(lang, challenge.scores - len(challenge.leaders))
    return lines(lists.ranking(lang, challenge.leaders, _names(challenge)), *map(small, more))


def _verdict(lang: Language, challenge: Challenge) -> str:
    best = [row.member for row in challenge.leaders if row.rank == 1]
    if len(best) > 1:
        return lang.say("**It's a tie for first.**")
    if challenge.scores > 1 and challenge.contest.phase.has_ended:
        return lang.say("**{name} wins.**", name=_names(challenge)[best[0].id])
    return ""


def still_on_show(lang: Language, link: str) -> Screen:
    """For a member whose public board the bot cannot cover by itself."""
    return note(
        lang.say(
            "Friends could read the cards from [your board]({link}). "
            "Press a button there, and then **Challenge friends**, which hides it.",
            link=link,
        )
    )


def to_beat(lang: Language, board: Board) -> str:
    if board.rival is None or board.rival.score is None:
        return ""
    # Translators: keep it to two short words.
    target = lang.say("To beat: **{score}**", score=board.rival.score)
    return f"{target} · {rival_name(board)}"


def outcome(lang: Language, board: Board) -> Addition:
    if board.rival is None or board.rival.score is None or board.game.score is None:
        return Addition()
    facts = {"name": rival_name(board), "score": board.rival.score}
    if board.game.score == board.rival.score:
        return Addition(lang.say("**It's a tie** with {name}.", name=rival_name(board)))
    if board.game.score > board.rival.score:
        return Addition(lang.say("**You beat {name}**, who scored {score}.", **facts))
    return Addition(lang.say("{name} scored more: {score}.", **facts))


def with_challenge_button(
    lang: Language, board: Board, rows: list[list[Button]]
) -> list[list[Button]]:
    """Once it is posted, Play again takes a row of its own, since Compare has joined its first."""
    game = board.game
    if not game.mode.is_practice or game.place_id == BOT_DM:
        return rows
    if game.contest_id:
        *study, again = rows[0]
        return [[again], study, *rows[1:], [Button(lang.say_as("button", "Challenge posted ✓"))]]
    if game.status is not Status.FINISHED or game.hinted:
        return rows
    label = lang.say_as("button", "Challenge friends")
    return [*rows, [Button(label, presses.ChallengeFriends(game.id), Style.BLUE)]]
