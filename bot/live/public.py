"""A shared game's public message, and the former ones that link to it."""

import sys
from collections.abc import Callable
from functools import partial

from bot.language import language_for
from bot.model.shared import GameRef
from bot.screens import notices
from bot.screens.markup import link_to
from bot.transport.message import LiveMessage
from bot.transport.presence import Presence
from bot.transport.rest import Rest
from bot.transport.routes import ChannelRoute
from bot.transport.screen import Address, Frame, Version


class PublicMessages:
    def __init__(
        self, new_message: Callable[[int], LiveMessage], rest: Rest, presence: Presence
    ) -> None:
        self._new_message, self._rest, self._presence = new_message, rest, presence
        self.messages: dict[int, LiveMessage] = {}  # By id.
        self.address: Address | None = None  # Of the newest, which is the game's.
        self.frame: Frame | None = None

    @property
    def current(self) -> LiveMessage | None:
        return self.messages[self.address.message_id] if self.address else None

    def at(self, address: Address) -> LiveMessage:
        """The message there, which is one of this game's."""
        if address.message_id not in self.messages:
            self.messages[address.message_id] = self._new_message(address.message_id)
        message = self.messages[address.message_id]
        if message.channel is None and self._presence.can_reach(
            address.place_id, address.channel_id
        ):
            message.channel = ChannelRoute(self._rest, address)
        if self.address is None or address.message_id > self.address.message_id:
            self.address = address
        return message

    def frame_of(self, message: LiveMessage, game: GameRef) -> Frame:
        if message is self.current:
            assert self.frame
            return self.frame
        assert self.address
        link = self.link(game)
        version = Version(sys.maxsize, self.address.message_id)
        return Frame(version, partial(notices.moved, language_for(game.locale), link))

    def show(self, game: GameRef) -> None:
        """Every process retires former messages, since any may have redrawn one meanwhile."""
        if self.frame:
            for message in self.messages.values():
                message.show(self.frame_of(message, game))

    def link(self, game: GameRef) -> str:
        channel_id = self.address.channel_id if self.address else game.channel_id
        server_id = game.place_id if self._presence.is_server(game.place_id, channel_id) else None
        return link_to(server_id, channel_id, self.address.message_id if self.address else None)
