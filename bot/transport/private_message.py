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
        self._is_wanted = False  # The member asked for it.
        self._is_elsewhere = False  # Another process sent it, so this one sends no second.

    def send_through(self, reply: Reply) -> None:
        self._sender = reply

    def answer(self, press: Reply, frame: Frame) -> "asyncio.Future[Fate]":
        assert press.pressed
        if press.pressed.id != self.id:
            self._let_go()
            self.id = press.pressed.id
        return super().answer(press, frame)

    def send_afresh(self, reply: Reply, frame: Frame) -> None:
        """Send a new message in place of the old, which may have been dismissed."""
        self._let_go()
        self._sender, self._is_wanted = reply, True
        self.amend(frame)

    def _let_go(self) -> None:
        old = next((route for route in self._tokens if route.is_open), None)
        if old:
            self._tasks.start(old.delete())
        self.id, self._tokens, self._is_elsewhere = None, [], False

    async def _without_a_route(self, frame: Frame, screen: Screen) -> Fate:
        sender, is_wanted = self._sender, self._is_wanted
        if sender is None or not sender.token.is_alive:
            return Fate.LOST
        if not is_wanted and (not frame.opens or self._is_elsewhere):
            return Fate.LOST
        self._is_wanted = False
        sent = await sender.send(screen, private=True)
        self._is_elsewhere = sender.was_beaten
        if sent is None:
            return Fate.LOST
        route = TokenRoute(sender, sent)
        has_another = self._is_wanted or (self._open_routes() and self.id != sent.id)
        if has_another:  # While this one was on its way, the member pressed or asked for another.
            self._tasks.start(route.delete())
            return Fate.OVERTAKEN
        self.id = sent.id
        self._tokens.append(route)
        return Fate.SHOWN
