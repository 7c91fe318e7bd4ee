"""A game's two kinds of audience: the channel, and each player in private."""

import sys
from collections.abc import Callable
from functools import partial

from bot.chat.api import Api
from bot.chat.message import LiveMessage
from bot.chat.presence import Presence
from bot.chat.routes import ChannelRoute
from bot.chat.senders import Sender
from bot.core.games import GameRef
from bot.core.markup import link_to
from bot.core.screen import Address, Frame, Screen, Version, note
from bot.language import Language, language_for

NewMessage = Callable[[int], LiveMessage]

_MOST_SENDERS = 3


def newer(old: Frame | None, new: Frame) -> Frame:
    return new if old is None or new.version >= old.version else old


class PrivateView:
    """One player's private message, which only their own tokens can reach."""

    def __init__(self) -> None:
        self.frame: Frame | None = None
        self.message: LiveMessage | None = None
        self.page = 0  # Of the game, when the message was last sent or pressed.
        self._senders: list[Sender] = []

    @property
    def senders(self) -> list[Sender]:
        """The player's living tokens, the newest first."""
        return [sender for sender in self._senders if sender.is_open]

    def add_sender(self, sender: Sender) -> None:
        others = [old for old in self.senders if old.token.secret != sender.token.secret]
        ordered = sorted([sender, *others], key=lambda kept: -kept.token.interaction_id)
        self._senders = ordered[:_MOST_SENDERS]

    def is_true(self, page: int) -> bool:
        """Whether the message shows this page of the game, or is on its way to."""
        return self.message is not None and self.message.is_true and self.page >= page

    def needs_message(self, page: int) -> bool:
        """Whether the player is to play, and has no message on this page that can be reached."""
        if self.frame is None or not self.frame.opens:
            return False
        return self.message is None or self.page < page or self.message.is_out_of_reach

    def make_do(self, page: int) -> None:
        """No new message could be sent for this page, so the old one shows it if it can."""
        self.page = page

    def show(self, page: int) -> None:
        """Redraw the player's message, unless the frame is of a later page. That gets its own."""
        if self.frame and self.message and not (self.frame.opens and self.page < page):
            self.message.show(self.frame)


class PublicView:
    """A game's public message, the former ones that link to it, and its pings."""

    def __init__(self, new_message: NewMessage, api: Api, presence: Presence) -> None:
        self._new_message, self._api, self._presence = new_message, api, presence
        self._messages: dict[int, LiveMessage] = {}
        self.frame: Frame | None = None
        self.address: Address | None = None  # Of the game's message, which is always the newest.
        self.former: dict[int, Address] = {}

    @property
    def current(self) -> LiveMessage | None:
        return self.message(self.address.message_id) if self.address else None

    def all_shown(self) -> list[LiveMessage]:
        """The game's message and the former ones."""
        return list(filter(None, [self.current, *map(self.message, self.former)]))

    def message(self, message_id: int) -> LiveMessage:
        if message_id not in self._messages:
            self._messages[message_id] = self._new_message(message_id)
        return self._messages[message_id]

    def reach(self, address: Address) -> LiveMessage:
        """The message there, with a route through its channel if the bot may have one."""
        message = self.message(address.message_id)
        if not message.channel and self._presence.can_reach(address.place_id, address.channel_id):
            message.channel = ChannelRoute(self._api, address)
        return message

    def add(self, address: Address) -> LiveMessage:
        """Note that the game was posted at `address`.

        The newest post is the game's message. An older one goes into `former`, to become a link.
        """
        if self.address is None:
            self.address = address
        elif address.message_id != self.address.message_id:
            older, self.address = sorted([self.address, address], key=lambda at: at.message_id)
            self.former[older.message_id] = older
        return self.reach(address)

    def frame_of(self, message: LiveMessage, game: GameRef) -> Frame:
        assert self.address and self.frame
        if message is self.current:
            return self.frame
        version = Version(sys.maxsize, self.address.message_id)
        return Frame(version, partial(moved, language_for(game.locale), self.link(game)))

    def show(self, game: GameRef) -> None:
        if self.frame:
            for message in self.all_shown():
                message.show(self.frame_of(message, game))

    def channel_id(self, game: GameRef) -> int:
        return self.address.channel_id if self.address else game.channel_id

    def link(self, game: GameRef) -> str:
        channel_id = self.channel_id(game)
        server_id = game.place_id if self._presence.is_server(game.place_id, channel_id) else None
        return link_to(server_id, channel_id, self.address.message_id if self.address else None)


def moved(lang: Language, link: str) -> Screen:
    """What is left of a public message that was posted again."""
    return note(lang.say("This game [continues here]({link}).", link=link))
