"""The public card of a challenge to friends. It shows scores, and never a board."""

from functools import partial

from bot.language import Language, language_for
from bot.model.contests import ContestSnapshot
from bot.render.names import points_name
from bot.screens import presses, scores
from bot.screens.markup import countdown, lines, name, small
from bot.transport.screen import GREEN, GREY, Button, Frame, Screen, Style, Update, Version


def update(challenge: ContestSnapshot) -> Update:
    contest = challenge.contest
    frame = Frame(
        Version(contest.id, contest.revision),
        partial(card, language_for(challenge.locale), challenge),
    )
    return Update(frame)


def card(lang: Language, challenge: ContestSnapshot) -> Screen:
    contest, results = challenge.contest, challenge.round_results()
    host = next((row for row in results if row.member.id == contest.host_id), None)
    heading = ""
    if host:
        heading = lines(
            "### " + lang.say("{name} challenges you", name=name(host.member)),
            lang.say("**{points}.** Same cards, one try.", points=points_name(lang, host.points)),
        )
    takers = scores.ranking(lang, results) if results != [host] else ""
    compare = Button(lang.say_as("button", "Compare"), presses.CompareInContest(contest.id, 1))
    if contest.phase.has_ended:
        return Screen(
            [heading, takers, small(lang.say("This challenge has closed.")), [compare]], GREY
        )
    # Translators: {when} is like "in 7 days".
    closing = small(lang.say("It closes {when}.", when=countdown(contest.deadline)))
    play = Button(
        lang.say_as("button", "Play these cards"), presses.TakeChallenge(contest.id), Style.GREEN
    )
    return Screen([heading, takers, closing, [play, compare]], GREEN)
