"""What any shared game may have to say."""

from bot.language import Language
from bot.transport.screen import Screen, note


def moved(lang: Language, link: str) -> Screen:
    """What is left of a public message that was posted again."""
    return note(lang.say("This game [continues here]({link}).", link=link))
