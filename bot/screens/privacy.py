"""Deleting a member's data."""

from bot.language import Language
from bot.screens import presses
from bot.transport.screen import GREY, Button, Screen, Style, note


def question(lang: Language, user_id: int) -> Screen:
    text = lang.say(
        "**Delete all your data?**\nYour name, games, scores, streaks and duel records go, in "
        "every server and chat. You leave any party, and lose a duel that you're playing. This "
        "can't be undone, and it doesn't give you another try at cards that you have seen."
    )
    keep = Button(lang.say_as("button", "Keep it"), presses.Keep())
    delete = Button(lang.say_as("button", "Delete my data"), presses.Forget(user_id), Style.RED)
    return Screen([text, [keep, delete]], GREY)


def forgotten(lang: Language) -> Screen:
    return note(lang.say("Done. Your data is deleted. You're welcome back any time."))


def kept(lang: Language) -> Screen:
    return note(lang.say("Cancelled. Use `/forget-me` if you change your mind."))
