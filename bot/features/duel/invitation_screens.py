"""An invitation to a duel, and what it becomes if no duel follows."""

from bot.core.markup import bold, countdown, lines, mention, small
from bot.core.screen import Button, Pings, Screen, Style, note
from bot.features.duel import presses
from bot.features.duel.model import DuelGame, DuelSnapshot, DuelStatus
from bot.features.duel.words import rules_button, rules_line, who
from bot.language import Language


def screen(lang: Language, snapshot: DuelSnapshot) -> Screen:
    duel, inviter = snapshot.duel, who(lang, snapshot, 1)
    if duel.status is not DuelStatus.INVITED:
        return note(_closed(lang, snapshot))
    answers = [Button(lang.say_as("button", "Accept"), presses.Accept(duel.id), Style.GREEN)]
    if duel.player2:
        target = mention(duel.player2) if snapshot.ping else who(lang, snapshot, 2)
        heading = lang.say("{name} invites {target} to a duel!", name=inviter, target=target)
        answers.append(Button(lang.say_as("button", "Decline"), presses.Decline(duel.id)))
    else:
        heading = lang.say("{name} invites anyone to a duel!", name=inviter)
    # Translators: {when} is like "in 5 minutes".
    lapse = lang.say("The invitation lapses {when}.", when=countdown(duel.deadline))
    # The small print keeps Accept clear of where Hit will be.
    small_print = lines(small(rules_line(lang, duel.rule_set)), small(lapse))
    withdraw = Button(lang.say_as("button", "Withdraw"), presses.Withdraw(duel.id))
    return Screen(
        [
            lines(bold(heading), _length(lang, duel)),
            answers,
            small_print,
            [withdraw, rules_button(lang)],
        ],
        pings=Pings([snapshot.ping] if snapshot.ping else []),
    )


def _length(lang: Language, duel: DuelGame) -> str:
    if duel.first_to == 1:
        return lang.say("One hand of blackjack.")
    return lang.plural(
        "A match: first to {count} hand.", "A match: first to {count} hands.", duel.first_to
    )


def _closed(lang: Language, snapshot: DuelSnapshot) -> str:
    inviter = who(lang, snapshot, 1)
    match snapshot.duel.status:
        case DuelStatus.DECLINED:
            target = who(lang, snapshot, 2)
            return lang.say("{target} declined {name}'s invitation.", target=target, name=inviter)
        case DuelStatus.WITHDRAWN:
            return lang.say("{name} withdrew the invitation.", name=inviter)
        case DuelStatus.CLOSED:
            return lang.say("This invitation is closed, because the two began another duel.")
    return lang.say(
        "{name}'s invitation lapsed. To play the dealer at once, see `/help`.", name=inviter
    )
