"""A member's own message in a shared game, which only their interactions can reach."""

import asyncio

from bot.transport.message import Fate, LiveMessage
from bot.transport.reply import Reply
from bot.transport.routes import TokenRoute
from bot.transport.screen import Frame, Screen
from bot.transport.tasks import Tasks


class PrivateMessage(LiveMessage):
    """It is sent when it is needed, and can be sent afresh."""

    def __init__(self, tasks: Tasks) -> None:
        super().__init__(tasks)
        self._sender: Reply | None = None
        self._asker: Reply | None = None  # It asked for a new message, which is not yet sent.
        self._is_elsewhere = False  # Another process sent it, so this one sends no second.

    def send_through(self, reply: Reply) -> None:
        if reply.token.is_alive:
            self._sender = reply

    def answer(self, press: Reply, frame: Frame) -> "asyncio.Future[Fate]":
        assert press.pressed
        self._move_to(press.pressed.id)
        return super().answer(press, frame)

    def send_afresh(self, reply: Reply, frame: Frame) -> None:
        """Send a new message. The old one, which may have been dismissed, stays until then."""
        self._asker = reply
        self.amend(frame)

    async def _deliver(self, frame: Frame) -> Fate:
        asker, self._asker = self._asker, None
        if asker and await self._send(asker, frame.build()):
            return Fate.SHOWN
        return await super()._deliver(frame)

    async def _without_a_route(self, frame: Frame, screen: Screen) -> Fate:
        sender = self._sender
        if sender is None or not sender.token.is_alive or not frame.opens or self._is_elsewhere:
            return Fate.LOST
        return Fate.SHOWN if await self._send(sender, screen) else Fate.LOST

    async def _send(self, sender: Reply, screen: Screen) -> bool:
        former_id = self.id
        sent = await sender.send(screen, private=True)
        if sent is None:
            # The other process sends a new message, unless the member is already on a newer one.
            is_older = self.id is None or self.id < sender.token.interaction_id
            if sender.was_answered_elsewhere and self.id == former_id and is_older:
                self._move_to(None)
                self._is_elsewhere = True
            return False
        route = TokenRoute(sender, sent)
        if self.id not in (former_id, sent.id):  # The member has pressed another meanwhile.
            self._tasks.start(_delete([route]))
            return False
        self._move_to(sent.id)
        self._tokens.append(route)
        return True

    def _move_to(self, message_id: int | None) -> None:
        """A member has one message in a game, so any former one is deleted."""
        if message_id != self.id:
            self._tasks.start(_delete(self._tokens))
            self.id, self._tokens = message_id, []
            self.is_current = self._is_elsewhere = False


async def _delete(routes: list[TokenRoute]) -> None:
    for route in routes:
        if route.is_open and await route.delete():
            return
