"""An invitation to a duel, and what it becomes if no duel follows."""

from bot.core.markup import bold, countdown, lines, mention, small
from bot.core.screen import GREY, Button, Menu, Pings, Screen, Style
from bot.features.duel import presses
from bot.features.duel.model import DuelGame, DuelSnapshot, DuelStatus
from bot.features.duel.rule_sets import LENGTHS, RULE_SETS, RuleSet
from bot.features.duel.words import rules_button, rules_line, rules_name, run_line, who
from bot.language import Language

_MOST_CHOICES = 25  # Discord's limit for a menu.


def screen(lang: Language, snapshot: DuelSnapshot) -> Screen:
    duel, inviter = snapshot.duel, who(lang, snapshot, 1)
    if duel.status is not DuelStatus.INVITED:
        instead = presses.DealerInstead(RULE_SETS.index(duel.rule_set), duel.first_to)
        dealer = Button(lang.say_as("button", "Duel the dealer"), instead, Style.BLUE)
        return Screen(
            [_closed(lang, snapshot), [dealer] if duel.status is DuelStatus.LAPSED else []], GREY
        )
    changes = duel.changes_of_terms
    accept = presses.AcceptChanged(duel.id, changes) if changes else presses.Accept(duel.id)
    answers = [Button(lang.say_as("button", "Accept"), accept, Style.GREEN)]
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
            lines(bold(heading), _length(lang, duel), run_line(lang, snapshot)),
            answers,
            small_print,
            [withdraw, rules_button(lang)],
            _terms(lang, duel),
        ],
        pings=Pings([snapshot.ping] if snapshot.ping else []),
    )


def _terms(lang: Language, duel: DuelGame) -> Menu:
    choices = [
        Button(_terms_name(lang, rule_set, n), presses.ChangeTerms(duel.id, number, n))
        for number, rule_set in enumerate(RULE_SETS)
        for n in LENGTHS
    ]
    return Menu(choices[:_MOST_CHOICES], placeholder=lang.say("Change rules or length"))


def _terms_name(lang: Language, rule_set: RuleSet, first_to: int) -> str:
    length = lang.say("First to {count}", count=first_to) if first_to > 1 else lang.say("One hand")
    return f"{rules_name(lang, rule_set)} · {length}"


def terms_changed(lang: Language, duel: DuelGame) -> str:
    terms = _terms_name(lang, duel.rule_set, duel.first_to)
    return lang.say("The terms are now **{terms}**. Press **Accept** again to play.", terms=terms)


def someone_is_next(lang: Language, snapshot: DuelSnapshot) -> str:
    name, when = who(lang, snapshot, 1), countdown(snapshot.duel.deadline)
    return lang.say("{name} is next. Their invitation lapses {when}.", name=name, when=when)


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
    return lang.say("{name}'s invitation lapsed.", name=inviter)
