"""The rules of the duel."""

from bot.language import Language
from bot.screens.markup import lines, small
from bot.transport.screen import Divider, Screen


def duel_rules(lang: Language) -> Screen:
    rules = lang.say(
        "### The duel\n"
        "Get closer to 21 than the other player. Over 21 loses at once. Hands are secret."
        "\n\nTake turns to **Hit** (draw a card) or **Stand**. Two Stands in a row end the hand. "
        "If you stand and they hit, you are asked again."
        "\n\nThere is no deck: ace to king are equally likely. J, Q and K count 10."
        "\n\n**Hit to 12** takes your turns until you have 12 or more. "
        "The other player may notice the speed."
        "\n\nIn a match, a drawn hand counts for nobody. "
        "Resigning or three idle minutes lose it all."
    )
    variants = lang.say(
        "**Classic:** aces count 1, and you start with no cards.\n"
        "**Casino:** aces count 1 or 11, and you start with two cards, one face up."
    )
    dealer = small(lang.say("The dealer can't see your secret cards."))
    return Screen([rules, Divider(), lines(variants, dealer)])
