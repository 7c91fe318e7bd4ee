"""What the bot says when it is added to a server."""

from bot.core.screen import Button, Picture, Screen, Style
from bot.features.admin.presses import SetUp
from bot.features.league.presses import PlayDaily
from bot.features.learn.presses import Learn
from bot.language import Language
from bot.render import posters


def welcome(lang: Language) -> Screen:
    text = lang.say(
        "### Blackjack is here\n"
        "Build rows and columns of 21. Everyone gets the same cards each day, and one try."
    )
    picture = Picture(posters.welcome, lang.say("An ace and a king, which make 21."))
    others = [
        Button(lang.say_as("button", "Learn"), Learn(), Style.BLUE),
        Button(lang.say_as("button", "Set up"), SetUp()),
    ]
    play = Button(lang.say_as("button", "Play"), PlayDaily(), Style.GREEN)
    return Screen([picture, text, [play], others])
