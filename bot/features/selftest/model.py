"""What the bot assumes of Discord, and what it costs if that is wrong."""

from enum import Enum

from bot.language import translatable


class Check(Enum):
    MESSAGE = "A message as the first answer", "Commands answer a moment later."
    EDIT = "An edit as the first answer", "Each press shows its result a moment later."
    ROW = "Five buttons in a row", "The buttons lose the board's shape, but keep their numbers."
    SELECT = "A select", "Admins must type their settings, and friends `/solitaire against:`."
    FORM = "A form", "Admins must type the time zone and the game night as options."
    DEFERRAL = "A deferral", "A slow answer shows as failed, though its move is saved."
    PICTURE = "A picture edited in after a deferral", "A slow answer shows its board as text."
    STORED_EDIT = "An edit with a stored token", "After a restart, players press My hand again."
    STORED_PRESS = (
        "An edit of the pressed message with a stored token",
        "After a restart, players get new panels, and a game's public message may be posted anew.",
    )
    STORED_DELETE = "A deletion with a stored token", "After a restart, old panels stay in sight."
    CHANNEL_EDIT = "An edit through the channel", "After 15 minutes, a game is posted anew."
    BURST = "A burst of follow-ups", "Some of a party must press My board."
    PING = "A ping", "Nobody hears of an invitation, a result or a reminder."
    HEARTBEAT = "The heartbeat", "No turn runs out, so players must finish or resign."
    PERMISSIONS = "Permissions here", "The bot cannot post by itself here, or shows only text."
    CLEAN_UP = "Cleaning up", "Old warnings stay. Delete the test's messages yourself."

    def __init__(self, subject: str, cost: str) -> None:
        self.subject, self.cost = subject, cost


class SelfTestDenial(Enum):
    NOT_THE_OWNER = translatable("That is only for the bot's owner. Try `/help`.")
    NO_RUN = translatable("That self-test has ended. Start another with `/selftest`.")
