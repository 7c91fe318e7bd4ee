"""All that a cog says to run a shared game."""

import asyncio
from dataclasses import replace

from bot.live.kinds import GameKind
from bot.live.messages import EVERYONE, GameMessages
from bot.live.outbox import Posted
from bot.live.publisher import Publisher
from bot.live.schedule import Schedule
from bot.model.shared import GameRef, Kind, Snapshot
from bot.service.reach import S
from bot.transport.context import Context
from bot.transport.message import Fate
from bot.transport.press import UnknownButton
from bot.transport.routes import PressRoute
from bot.transport.screen import Address, Update
from bot.transport.senders import Sender
from bot.transport.show import NotPosted, NotShown, was_shown
from bot.transport.tasks import Tasks


class Games:
    """Each call takes a snapshot that is already saved, and keeps every message of it true."""

    def __init__(self, publisher: Publisher, schedule: Schedule, tasks: Tasks) -> None:
        self._publisher, self._courier = publisher, publisher.courier
        self._guard, self._tasks = schedule.guard, tasks

    def register(self, kind: Kind, parts: GameKind[S]) -> None:
        """Say once how a kind of game advances with time, and how a snapshot becomes screens."""
        self._publisher.kinds[kind] = parts

    async def post(self, context: Context, snapshot: Snapshot) -> None:
        """Answer with the game's public message, in place of any earlier one.

        A new game that surely was not posted is discarded. One that may have been is kept, and
        learns where it is from its first press.
        """
        ref, reply, sender = snapshot.ref, context.reply, Sender.of(context.visit, context.reply)
        game, update = self._publisher.take(snapshot)
        assert update.public
        if ref.id == context.visit.request_id:
            game.must_recall = False  # It is new, so nothing is stored.
        screen = update.public.build()
        with game.expecting(EVERYONE, sender.user_id):
            sent = await reply.send(screen, private=False)
            if sent:
                game.seat(sender.user_id).add_sender(sender)
        if sent:
            posted = Posted(context.visit.channel_id, sent, sender)
            await self._courier.note_public(game, posted, update.public, screen)
        elif reply.was_answered_elsewhere:  # That process has yet to store the member's token.
            game.leave_to_another(EVERYONE, sender.user_id)
        elif not reply.may_have_posted and ref.message_id is None:
            await self._publisher.discard(ref, False)
            raise NotPosted
        self._publisher.release(game, snapshot, update)
        if not sent and not reply.was_answered_elsewhere:
            raise NotPosted

    async def answer(self, context: Context, snapshot: Snapshot) -> None:
        """Redraw the pressed message, and bring the game's others up to date."""
        game, update = self._publisher.take(snapshot)
        fate = self._redraw(context, game, snapshot.ref, update)
        self._publisher.release(game, snapshot, update)
        was_shown(await fate)

    async def reopen(self, context: Context, snapshot: Snapshot) -> None:
        """Send the member their private message afresh, at the bottom of the chat."""
        ref, visit, reply = snapshot.ref, context.visit, context.reply
        game, update = self._publisher.take(snapshot)
        frame = update.private.get(visit.user_id)
        if frame is None:
            await self.answer(context, snapshot)
            return
        sender, screen = Sender.of(visit, reply), frame.build()
        with game.expecting(visit.user_id):
            # A press on the game's own message redraws it first, which keeps it within reach.
            if visit.public_message_id and visit.public_message_id <= (ref.message_id or 0):
                self._redraw(context, game, ref, update)
                await reply.answered()
            sent = await reply.send(screen, private=True)
        if sent:
            game.seat(visit.user_id).add_sender(sender)
            self._courier.note_private(game, ref, sender, sent, frame, screen)
        elif reply.was_answered_elsewhere:
            game.leave_to_another(visit.user_id)
        self._publisher.release(game, snapshot, update)
        if not sent and not reply.was_answered_elsewhere:
            raise NotShown

    def refresh(self, kind: Kind, game_id: int) -> None:
        """Something else changed the game. Calls that come close together share one edit."""
        self._publisher.refresh(kind, game_id)

    def publish(self, snapshot: Snapshot) -> None:
        """`refresh` for a snapshot in hand, such as the last of a game that is no longer stored."""
        self._publisher.publish(snapshot)

    def _redraw(
        self, context: Context, game: GameMessages, ref: GameRef, update: Update
    ) -> "asyncio.Future[Fate]":
        visit, reply, pressed = context.visit, context.reply, context.reply.pressed
        assert pressed
        seat, frame = game.seat(visit.user_id), update.private.get(visit.user_id)
        if not (frame if pressed.is_private else update.public):
            raise UnknownButton
        seat.add_sender(Sender.of(visit, reply))
        game.known.add((visit.request_id, pressed.id))
        if not pressed.is_private:
            message = game.public.at(Address(ref.place_id, visit.channel_id, pressed.id))
            if pressed.id > (ref.message_id or 0):  # Its post was never confirmed.
                found = replace(ref, channel_id=visit.channel_id, message_id=pressed.id)
                self._tasks.start(self._settle(found))
            return message.answer(reply, game.public.frame_of(message, ref))
        message = seat.use(pressed.id, visit.request_id, ref.page)
        if message is not seat.message:  # A newer one has been sent since the press.
            reply.defer()
            message.add_token(PressRoute(reply))
            self._tasks.start(message.delete())
            overtaken: asyncio.Future[Fate] = asyncio.Future()
            overtaken.set_result(Fate.OVERTAKEN)
            return overtaken
        assert seat.frame
        return message.answer(reply, seat.frame)

    async def _settle(self, found: GameRef) -> None:
        with self._guard("Noting where a game is"):
            await self._publisher.settle(found, None)
