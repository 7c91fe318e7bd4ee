"""What can stop the work that the bot does by itself in a server. The screens word them."""

from enum import StrEnum


class Problem(StrEnum):
    """The values are stored, so they never change."""

    CHANNEL_GONE = "gone"
    NOT_ALLOWED = "not allowed"
    POST_REFUSED = "post refused"
    NO_BOT = "no bot"
    ROLE_GONE = "role gone"
    CANNOT_PING = "cannot ping"
    CANNOT_MANAGE_ROLES = "cannot manage roles"
    ROLE_TOO_HIGH = "role too high"
    ROLE_HAS_POWERS = "role has powers"
    ROLE_REFUSED = "role refused"

    @staticmethod
    def with_channel(is_gone: bool) -> "Problem":
        """Why Discord refused the bot a channel."""
        return Problem.CHANNEL_GONE if is_gone else Problem.NOT_ALLOWED
