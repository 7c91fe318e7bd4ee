"""Turning a request down. Each reason names the cause and the next step."""

from enum import Enum

from bot.language import translatable


class Denied(Exception):
    """Nothing was changed. `why` is from any enum whose values are translatable sentences."""

    def __init__(self, why: Enum) -> None:
        super().__init__(why.name)
        self.why = why


class Denial(Enum):
    """The reasons that several features share. Each has its own in its model."""

    CANNOT_CHECK = translatable(
        "Discord didn't let me check my permissions, so nothing changed. Please try again."
    )
    NO_SUCH_GAME = translatable("Sorry, that game is no longer stored. Start another from `/help`.")
    SWITCHED_OFF = translatable("That is switched off on this bot. `/help` shows what is on.")
    COACH_BUSY = translatable("The coach is busy with other games. Press again in a moment.")
    NEEDS_COMPANY = translatable(
        "That needs other players. Use it in a server, a group DM or a DM with a friend."
    )
    MUTED = translatable(
        "Discord shows my answers here only to you, so nobody could join. Ask an admin for "
        "**Use External Apps** or to add me, or try another chat. Solo games still work."
    )
    READ_ONLY = translatable(
        "You can't send messages in this channel, so I won't post for you here. "
        "Try a channel where you can. You can still play and join here."
    )
    NOT_POSTED = translatable(
        "Discord didn't confirm that post. If you can't see it in the chat, try again."
    )
    BOTS_HAVE_NO_RECORDS = translatable("Bots keep no records. Pick a member.")
    STATS_ARE_PRIVATE = translatable(
        "Games in DMs with me are private. Ask in a chat that you share."
    )
