"""Help and the rules, each short enough to scan on a phone."""

from bot.language import Language
from bot.screens import presses
from bot.screens.markup import lines, small
from bot.screens.result import mark_and_par
from bot.transport.screen import Button, Divider, Screen, Style


def help_screen(lang: Language, *, has_company: bool) -> Screen:
    """The daily and parties are left out of a member's DM with the bot."""
    games = [Button(lang.say_as("button", "Solitaire"), presses.StartSolitaire(), Style.BLUE)]
    if has_company:
        games.append(Button(lang.say_as("button", "Daily"), presses.PlayDaily(), Style.BLUE))
        games.append(Button(lang.say_as("button", "Party"), presses.CallParty(), Style.BLUE))
    practice = [
        Button(lang.say_as("button", "Puzzle"), presses.OpenPuzzle(), Style.BLUE),
        Button(lang.say_as("button", "Duel the dealer"), presses.DuelDealer(), Style.BLUE),
    ]
    reading = [
        Button(lang.say_as("button", "Learn"), presses.Learn(), Style.GREEN),
        Button(lang.say_as("button", "Rules"), presses.SolitaireRules()),
        Button(lang.say_as("button", "Duel rules"), presses.DuelRules()),
    ]
    commands = lang.say(
        "`/solitaire` play or resume\n"
        "`/daily` the day's deal, one try\n"
        "`/party` same cards, with friends\n"
        "`/duel` a member, anyone, or me\n"
        "`/puzzle` one board, one press\n"
        "`/leaderboard` `/stats` `/history`\n"
        "`/settings` `/unrank` for admins\n"
        "`/forget-me` delete your data"
    )
    opening = lang.say(
        "### Blackjack\nBuild rows and columns of 21, alone or with friends. New? Press **Learn**."
    )
    text_mode = lang.say("For a screen reader, use `/solitaire text: True`. The choice lasts.")
    return Screen([opening, games, practice, reading, Divider(), lines(commands, small(text_mode))])


def solitaire_rules(lang: Language) -> Screen:
    play = lang.say(
        "### Blackjack Solitaire\n"
        "- Cards come one at a time from one deck. A placed card never moves.\n"
        "- Every row and column is a hand.\n"
        "- J, Q and K count 10. An ace is 1 or 11, as suits each hand.\n"
        "- You may discard four cards, in slots 17 to 20.\n"
        "- The game ends when slots 1 to 16 are full."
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
    credit = small(lang.say("After Warren Schwader's Blackjack Square."))
    learn = Button(lang.say_as("button", "Learn"), presses.Learn(), Style.GREEN)
    return Screen([play, Divider(), table, Divider(), lines(mark_and_par(lang), credit), [learn]])


def duel_rules(lang: Language) -> Screen:
    rules = lang.say(
        "### The duel\n"
        "- Get closer to 21 than the other player. Over 21 loses at once.\n"
        "- Take turns to **Hit** (draw a card) or **Stand**. Hands are secret.\n"
        "- Two Stands in a row end the game. If you stand and they hit, you are asked again.\n"
        "- There is no deck: each draw is equally likely to be any of ace to king. "
        "J, Q and K count 10.\n"
        "- Three idle minutes forfeit."
    )
    variants = lang.say(
        "**Classic:** aces count 1, and you start with no cards.\n"
        "**Casino:** aces count 1 or 11, and you start with two cards, one face up."
    )
    return Screen(
        [rules, lines(variants, small(lang.say("The dealer can't see your secret cards.")))]
    )
