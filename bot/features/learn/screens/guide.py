"""Help and the rules, each short enough to scan on a phone."""

from bot.core.markup import lines, small
from bot.core.screen import Button, Divider, Screen, Style
from bot.engine.board import MARK
from bot.features.contests import presses as contests_presses
from bot.features.duel import presses as duel_presses
from bot.features.league import presses as league_presses
from bot.features.learn import presses
from bot.features.solitaire import presses as solitaire_presses
from bot.features.solitaire.screens.parts import rules_button
from bot.language import Language


def help_screen(lang: Language, *, has_company: bool) -> Screen:
    """The daily and parties are left out of a member's DM with the bot."""
    first = [
        Button(lang.say_as("button", "Learn"), presses.Learn(), Style.GREEN),
        Button(lang.say_as("button", "Solitaire"), solitaire_presses.StartSolitaire(), Style.BLUE),
    ]
    together = [
        Button(lang.say_as("button", "Daily"), league_presses.PlayDaily(), Style.BLUE),
        Button(lang.say_as("button", "Party"), contests_presses.CallParty(), Style.BLUE),
    ]
    practice = [
        Button(lang.say_as("button", "Puzzle"), presses.OpenPuzzle(), Style.BLUE),
        Button(lang.say_as("button", "Duel the dealer"), duel_presses.DuelDealer(), Style.BLUE),
    ]
    reading = [
        rules_button(lang),
        Button(lang.say_as("button", "Duel rules"), duel_presses.DuelRules()),
    ]
    # Translators: each line has room for about 34 letters, its command included.
    commands = lang.say(
        "`/solitaire` play or resume\n"
        "`/solitaire against:` a face-off\n"
        "`/daily` the day's deal, one try\n"
        "`/party` same cards, with friends\n"
        "`/game-night` a weekly party\n"
        "`/duel` blackjack for two\n"
        "`/duel first_to:` a match\n"
        "`/puzzle` one board, one press\n"
        "`/leaderboard` `/stats` `/history`\n"
        "`/settings` `/unrank` for admins\n"
        "`/forget-me` delete your data"
    )
    opening = lang.say(
        "### Blackjack\nBuild rows and columns of 21, alone or with friends. New? Press **Learn**."
    )
    text_mode = lang.say("For a screen reader, use `/solitaire text: True`. The choice lasts.")
    listed = lines(*map(small, commands.splitlines()))
    buttons = [first, together if has_company else [], practice, reading]
    return Screen([opening, *buttons, Divider(), listed, Divider(), small(text_mode)])


def solitaire_rules(lang: Language) -> Screen:
    """How to play, and what each hand scores."""
    play = lang.say(
        "### Blackjack Solitaire\n"
        "Place cards from one deck until slots 1 to 16 are full. Every row and column is a hand."
        "\n\nJ, Q and K count 10. An ace is 1 or 11, as suits each hand."
        "\n\nSlots 17 to 20, the grey corner buttons, each discard a card."
    )
    scoring = [
        ("10", lang.say("Blackjack: 21 with two cards")),
        ("7", lang.say("Any other 21")),
        ("5", lang.say("A total of {total}", total=20)),
        ("4", lang.say("A total of {total}", total=19)),
        ("3", lang.say("A total of {total}", total=18)),
        ("2", lang.say("A total of {total}", total=17)),
        ("1", lang.say("16 or less")),
        ("0", lang.say("Bust: over 21")),
    ]
    table = lines(
        lang.say("**Points for each hand**"),
        *(f"`{'+' + points:>3}` {hand}" for points, hand in scoring),
    )
    terms = lang.say(
        "The **mark** is {mark} points: beat it first. "
        "**Par** is what the coach scores with your cards.",
        mark=MARK,
    )
    credit = small(lang.say("After Warren Schwader's Blackjack Square."))
    learn = Button(lang.say_as("button", "Learn"), presses.Learn(), Style.GREEN)
    return Screen([play, Divider(), table, Divider(), lines(small(terms), credit), [learn]])
