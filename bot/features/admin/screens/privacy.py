"""Deleting a member's data."""

from bot.core.markup import lines, small
from bot.core.screen import GREY, Button, Screen, Style, note
from bot.features.admin import presses
from bot.language import Language


def question(lang: Language, user_id: int) -> Screen:
    """Says what would go, before anything does."""
    text = lines(
        "### " + lang.say("Delete all your data?"),
        lang.say(
            "Your name, games, scores, streaks and titles go, in every server and chat. "
            "**This can't be undone.**"
        ),
        small(
            lang.say(
                "You leave any party or face-off, and lose a duel that you're playing. "
                "You get no other try at cards that you have seen. "
                "Messages already posted stay, and so does an `/unrank`."
            )
        ),
    )
    keep = Button(lang.say_as("button", "Keep it"), presses.Keep())
    delete = Button(lang.say_as("button", "Delete my data"), presses.Forget(user_id), Style.RED)
    return Screen([text, [keep, delete]], GREY)


def forgotten(lang: Language) -> Screen:
    return note(lang.say("Done. Your data is deleted. You're welcome back any time."))


def kept(lang: Language) -> Screen:
    return note(lang.say("Cancelled. Use `/forget-me` if you change your mind."))
