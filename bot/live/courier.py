"""Sending a shared game's new messages: private ones, successors to the public one, and pings.

Two processes may run one game, so a message that no request asked for is claimed first.
"""

import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial

from bot.live import recall
from bot.live.messages import CLAIM_SECONDS, EVERYONE, GameMessages
from bot.live.outbox import Outbox, Posted
from bot.live.schedule import Schedule
from bot.model.shared import Claim, GameRef
from bot.service import Service, reach
from bot.transport import clock
from bot.transport.failures import Failure
from bot.transport.reply import Sent
from bot.transport.routes import TokenRoute
from bot.transport.screen import Address, Frame, Pings, Screen
from bot.transport.senders import Sealer, Sender
from bot.transport.tasks import Tasks
from bot.visit import SealedToken

log = logging.getLogger(__name__)
_CALL, _CALL_SECONDS = "call", 3600
Settle = Callable[[GameRef, SealedToken | None], Awaitable[None]]
Discard = Callable[[GameRef, bool], Awaitable[None]]


class Courier:
    def __init__(
        self,
        service: Service,
        outbox: Outbox,
        sealer: Sealer,
        schedule: Schedule,
        tasks: Tasks,
        settle: Settle,
        discard: Discard,
    ) -> None:
        self._service, self._outbox, self._sealer = service, outbox, sealer
        self._guard, self._tasks = schedule.guard, tasks
        self._settle, self._discard = settle, discard
        self._mending: dict[GameMessages, bool] = {}  # Whether there has been news since.
        self._to_store: list[tuple[GameRef, SealedToken]] = []

    def mend(self, game: GameMessages) -> None:
        """Send whatever the game is missing, in the background."""
        if game in self._mending:
            self._mending[game] = True
        elif game.must_recall or any(self._wanted(game)):
            self._mending[game] = True
            self._tasks.start(self._keep_mending(game))

    def is_mending(self, game: GameMessages) -> bool:
        return game in self._mending

    async def _keep_mending(self, game: GameMessages) -> None:
        with self._guard("Reaching a game's messages"):
            while self._mending[game]:
                self._mending[game] = False
                await self._mend_once(game)
        del self._mending[game]

    async def _mend_once(self, game: GameMessages) -> None:
        wanted = [] if game.must_recall else list(self._wanted(game))
        if not (wanted or game.must_recall):
            return
        won, to_call = await self._claim_and_recall(game, wanted), []
        for claim in list(self._wanted(game)):
            if claim not in wanted:
                self._mending[game] = True
            elif claim.topic.startswith(_CALL):
                game.tried.add(claim)
                to_call += [claim.user_id] if claim in won else []
            elif claim not in won:
                game.leave_to_another(claim.user_id)
            elif claim.user_id == EVERYONE:
                self._start(game, [EVERYONE], self._post_public(game, claim))
            else:
                self._start(game, [claim.user_id], self._send_private(game, claim.user_id))
        if to_call:
            self._start(game, to_call, self._call(game, to_call))

    async def _claim_and_recall(self, game: GameMessages, wanted: list[Claim]) -> list[Claim]:
        """The claims that were won. The game's stored tokens are taken up on the way."""
        won, stored = await self._service.run(reach.claim_and_recall, game.ref, wanted, clock.now())
        game.must_recall = False
        recall.adopt(game, stored, self._sealer, self._outbox.rest, self._tasks)
        game.show()
        return won

    def _wanted(self, game: GameMessages) -> Iterator[Claim]:
        for claim in *self._wanted_in_public(game), *self._wanted_in_private(game):
            is_in_hand = claim.user_id in game.sending or claim.user_id in game.elsewhere
            if not is_in_hand and claim not in game.tried:
                yield claim

    def _wanted_in_public(self, game: GameMessages) -> Iterator[Claim]:
        message = game.public.current
        if message is None:
            if game.update.posts_itself:
                yield Claim(EVERYONE, "post", CLAIM_SECONDS)
        elif message.is_out_of_reach:
            # Whoever deleted the message meant it, so only the result is posted again.
            is_wanted = game.update.is_result if message.is_deleted else game.public_senders()
            if is_wanted:
                yield Claim(EVERYONE, f"after {message.id}", CLAIM_SECONDS)

    def _wanted_in_private(self, game: GameMessages) -> Iterator[Claim]:
        for user_id in game.update.private:
            seat = game.seat(user_id)
            if not seat.needs_message(game.ref.page):
                continue
            if seat.senders:
                yield Claim(user_id, f"page {game.ref.page}", CLAIM_SECONDS)
            elif user_id in game.update.awaited and game.update.call:
                last_seen_on = seat.message.id if seat.message else game.ref.id
                yield Claim(user_id, f"{_CALL} {last_seen_on}", _CALL_SECONDS)

    def _start(self, game: GameMessages, user_ids: list[int], work: Awaitable[None]) -> None:
        async def run() -> None:
            with self._guard("Sending a game's message"):
                await work
            for user_id in user_ids:
                game.sending.pop(user_id, None)
            game.show()
            self.mend(game)

        game.sending |= dict.fromkeys(user_ids, clock.now())
        self._tasks.start(run())

    async def _send_private(self, game: GameMessages, user_id: int) -> None:
        seat = game.seat(user_id)
        for sender in seat.senders:
            assert seat.frame
            ref, frame, screen = game.ref, seat.frame, seat.frame.build()
            if sent := await self._outbox.follow_up(sender, screen):
                self.note_private(game, ref, sender, sent, frame, screen)
                return
        seat.page = game.ref.page  # So an old message will do, if it can still be edited.

    def note_private(
        self, game: GameMessages, ref: GameRef, by: Sender, sent: Sent, frame: Frame, screen: Screen
    ) -> None:
        """A member was sent a new private message."""
        seat = game.seat(by.user_id)
        message = seat.use(sent.id, by.token.interaction_id, ref.page)
        message.note_sent(frame, screen, TokenRoute(self._outbox.rest, by.token, sent.name))
        game.known.add((by.token.interaction_id, sent.id))
        if message is not seat.message:
            self._tasks.start(message.delete())
        self._to_store.append((ref, self._sealer.seal(by, sent.id, True)))
        if len(self._to_store) == 1:
            self._tasks.start(self._store())

    async def _store(self) -> None:
        """Fifty boards that are sent together are stored in a transaction or two."""
        while batch := self._to_store.copy():
            with self._guard("Storing tokens"):
                await self._service.run(reach.keep, batch)
            del self._to_store[: len(batch)]

    async def _post_public(self, game: GameMessages, claim: Claim) -> None:
        ref, frame, is_first = game.ref, game.public.frame, game.public.current is None
        assert frame
        screen = frame.build() if is_first else replace(frame.build(), pings=Pings())
        try:
            posted = await self._outbox.post(game, screen, claim.topic)
        except Failure as failure:
            log.info("Could not post the %s %s (%s).", ref.kind, ref.id, failure)
            if is_first and failure.is_passing:
                game.elsewhere[EVERYONE] = clock.now() + CLAIM_SECONDS  # And then try again.
                return
            game.tried.add(claim)
            if is_first:
                await self._discard(ref, failure.is_gone)
            return
        await self.note_public(game, posted, frame, screen)

    async def note_public(
        self, game: GameMessages, posted: Posted, frame: Frame, screen: Screen
    ) -> None:
        """The game has a new public message. Store its address, and retire the former."""
        ref, route, token = game.ref, None, None
        message = game.public.at(Address(ref.place_id, posted.channel_id, posted.sent.id))
        if by := posted.sender:
            route = TokenRoute(self._outbox.rest, by.token, posted.sent.name)
            game.known.add((by.token.interaction_id, message.id))
            token = self._sealer.seal(by, message.id, False)
        message.note_sent(frame, screen, route)
        await self._settle(replace(ref, channel_id=posted.channel_id, message_id=message.id), token)

    async def _call(self, game: GameMessages, user_ids: list[int]) -> None:
        if game.update.call:
            await self.notify(game, partial(game.update.call, user_ids), f"{_CALL} {user_ids}")

    async def notify(self, game: GameMessages, build: Callable[[str], Screen], topic: str) -> None:
        """Post a ping, which links to the game."""
        ref = game.ref
        if game.must_recall:  # After a restart, a stored token may be the only way to post.
            with self._guard("Reaching a game's messages"):
                await self._claim_and_recall(game, [])
            self.mend(game)
        try:
            await self._outbox.post(game, build(game.public.link(ref)), f"{ref.revision} {topic}")
        except Failure as failure:
            log.info("Could not post a ping for the %s %s (%s).", ref.kind, ref.id, failure)
