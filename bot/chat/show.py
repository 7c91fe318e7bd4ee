"""Showing screens that belong to no shared game."""

from bot.chat.api import Api
from bot.chat.context import Context
from bot.chat.message import LiveMessage, WriteResult
from bot.chat.routes import ChannelRoute, TokenRoute
from bot.chat.tasks import Tasks
from bot.core.screen import Address, Form, Frame, Screen, Version

_MOST_MESSAGES = 1000


class NotShown(Exception):
    """The pressed message could not be redrawn."""


class NotPosted(Exception):
    """Discord did not confirm a public message."""


class TooSlowForForm(Exception):
    """The interaction had been deferred, which forfeits a form."""


def was_shown(result: WriteResult) -> bool:
    """True if it was shown, and False if a later screen took its place. Otherwise it raises."""
    if result in (WriteResult.REFUSED, WriteResult.OUT_OF_REACH):
        raise NotShown
    return result is WriteResult.SHOWN


class Show:
    def __init__(self, api: Api, tasks: Tasks) -> None:
        self._api, self._tasks = api, tasks
        self._messages: dict[int, LiveMessage] = {}  # By id, in order of last use.

    async def send(self, context: Context, screen: Screen, *, private: bool = True) -> int | None:
        """Answer with a new message. Returns its id, if Discord confirmed it."""
        sent = await context.reply.send(screen, private=private or context.visit.is_muted)
        if sent:
            self._message(sent.id).add_token(TokenRoute(self._api, context.reply.token, sent.name))
            return sent.id
        if not private:
            raise NotPosted
        return None

    async def tell(self, context: Context, text: str) -> None:
        """Answer with a private line of text."""
        await context.reply.tell(text)

    async def ask(self, context: Context, form: Form) -> None:
        """Answer with a form. Discord allows that only if nothing was answered before."""
        if not await context.reply.ask(form):
            raise TooSlowForForm

    async def redraw(
        self, context: Context, screen: Screen, version: Version | None = None
    ) -> bool:
        """Redraw the pressed message. False if a later screen was shown instead.

        With no `version`, the screen of the latest press wins.
        """
        visit, pressed = context.visit, context.reply.pressed
        assert pressed
        message = self._message(pressed.id)
        if message.channel is None and visit.has_bot and not pressed.is_private:
            address = Address(visit.place_id, visit.channel_id, pressed.id)
            message.channel = ChannelRoute(self._api, address)
        frame = Frame(version or Version(visit.request_id), lambda: screen)
        return was_shown(await message.answer(context.reply, frame))

    def amend(self, message_id: int, screen: Screen, version: Version) -> None:
        """Redraw a message that was sent or pressed earlier."""
        self._message(message_id).amend(Frame(version, lambda: screen))

    def _message(self, message_id: int) -> LiveMessage:
        message = self._messages.pop(message_id, None) or LiveMessage(self._tasks, message_id)
        if len(self._messages) >= _MOST_MESSAGES:
            idle = next((key for key, old in self._messages.items() if not old.is_writing), None)
            self._messages.pop(idle or 0, None)
        self._messages[message_id] = message
        return message
