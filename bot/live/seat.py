"""One member's private message in a shared game, which only their own tokens can reach."""

from collections.abc import Callable

from bot.transport.message import LiveMessage
from bot.transport.screen import Frame
from bot.transport.senders import Sender
from bot.transport.tasks import Tasks

_MOST_SENDERS = 3


class Seat:
    def __init__(self, new_message: Callable[[int], LiveMessage], tasks: Tasks) -> None:
        self._new_message, self._tasks = new_message, tasks
        self.frame: Frame | None = None
        self.message: LiveMessage | None = None
        self.page = 0  # Of the game, when the message was last sent or pressed.
        self._used_at = 0  # That moment, as one of Discord's ids.
        self._senders: list[Sender] = []

    @property
    def senders(self) -> list[Sender]:
        """The newest first."""
        return [sender for sender in self._senders if sender.is_open]

    def add_sender(self, sender: Sender) -> None:
        others = [old for old in self.senders if old.token.secret != sender.token.secret]
        ordered = sorted([sender, *others], key=lambda kept: -kept.token.interaction_id)
        self._senders = ordered[:_MOST_SENDERS]

    def use(self, message_id: int, interaction_id: int, page: int) -> LiveMessage:
        """The message that an interaction sent or pressed. The last to be used is the seat's.

        A member has one message in a game, so the caller deletes one that is not the seat's.
        """
        used_at = max(message_id, interaction_id)
        if self.message and self.message.id == message_id:
            message = self.message
        else:
            message = self._new_message(message_id)
        if used_at >= self._used_at:
            if self.message and self.message is not message:
                self._tasks.start(self.message.delete())
            self.message, self.page, self._used_at = message, page, used_at
        return message

    def needs_message(self, page: int) -> bool:
        """Whether the member is to play, and has no message on this page that can be reached."""
        if self.frame is None or not self.frame.opens:
            return False
        return self.message is None or self.page < page or self.message.is_out_of_reach

    def show(self, page: int) -> None:
        """A new page is kept for its new message."""
        if self.frame and self.message and not (self.frame.opens and self.page < page):
            self.message.show(self.frame)
