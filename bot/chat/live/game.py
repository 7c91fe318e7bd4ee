"""One shared game's messages, and the one task that owns them.

Requests and errands only put events into its inbox. The task applies them, and then reconciles:
it redraws whatever is out of date, and starts an errand for whatever is missing. It never waits for
Discord, so a slow message holds up no other.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from bot.chat import clock
from bot.chat.context import Context
from bot.chat.failures import NO_ACCESS, Failure
from bot.chat.live.audiences import PrivateView
from bot.chat.live.errands import Errands
from bot.chat.live.state import GameState, Tools, address_of
from bot.chat.message import LiveMessage, Shown, WriteResult
from bot.chat.reply import Sent
from bot.chat.senders import Sender
from bot.core.games import GameRef, Post, Purpose, Snapshot
from bot.core.owed import Proof
from bot.core.screen import Address, Notice, Pings, Update
from bot.core.store import owed, posts, tokens
from bot.core.visit import SealedToken
from bot.db.database import Transaction, Unavailable

S = TypeVar("S", bound=Snapshot)


@dataclass(frozen=True)
class GameKind(Generic[S]):
    # (tx, game id, now, proof): hold the game, and apply what the time has brought about.
    advance: Callable[[Transaction, int, int, Proof | None], S | None]
    # (tx, game id, channel id, message id): store where its public message is.
    set_address: Callable[[Transaction, int, int, int], None]
    # (tx, game id): undo a new game that could not be posted.
    discard: Callable[[Transaction, int], None]
    screens: Callable[[S], Update]
    # Told of each snapshot once its screens are on their way.
    after: Callable[[S], None] = lambda snapshot: None
    # False for a public message alone, such as the day's post. It has no tokens or pings to recall
    # after a restart, and no rematch can take it over.
    has_players: bool = True


log = logging.getLogger(__name__)
T = TypeVar("T")
Errand = tuple[Hashable, Callable[[], Awaitable[None]]]

EVERYONE = 0  # In place of a member's id, for the public message.
_SLOW_AFTER = 3  # Seconds.


class LiveGame:
    def __init__(self, ref: GameRef, kind: GameKind[Any], tools: Tools, *, is_new: bool) -> None:
        self._kind, self._tools = kind, tools
        self._state = GameState(ref, tools, partial(self._tell, lambda: None))
        self._inbox: deque[Callable[[], object]] = deque()
        self._task: asyncio.Task[None] | None = None
        self._errands = Errands(tools.tasks, self._tell)
        self._is_recalled, self._is_closed = is_new or not kind.has_players, False
        self._unseen_since: int | None = None
        self.reloads_at: int | None = None  # The end of the handover in which it was loaded.

    @property
    def ref(self) -> GameRef:
        return self._state.ref

    # What requests and checks may say. Each leaves the work to the task.

    def change(self, ref: GameRef, update: Update) -> None:
        self._tell(partial(self._state.on_change, ref, update))

    def retry(self) -> None:
        """Let failed errands run again. One that Discord refused first waits out its pause."""
        self._tell(self._errands.allow_retries)

    def reload_if_due(self) -> None:
        """Take up what another process has stored since, and write over whatever it has shown."""
        if self.reloads_at and self.reloads_at <= clock.now():
            self.reloads_at = None
            self._is_recalled = not self._kind.has_players  # The task then recalls it first.
            self._tell(self._state.write_again)

    def close(self) -> None:
        """Send nothing more. What comes of the requests that are in flight is still stored."""
        self._tell(self._on_close)

    async def press(self, context: Context) -> Awaitable[WriteResult]:
        """Answer a press by redrawing its message. Await the result to learn what came of that."""
        return await self._ask(partial(self._state.on_press, context))

    @contextmanager
    def expecting(self, *audiences: int) -> Iterator[None]:
        """A request is sending these messages as its answer, so no errand must."""
        self._tell(partial(self._state.expected.update, audiences))
        try:
            yield
        finally:
            self._tell(partial(self._state.expected.subtract, audiences))

    def note_public(self, at: Address, shown: Shown | None, by: Sender | None, sent: Sent) -> None:
        self._tell(partial(self._state.on_public, at, shown, by, sent))

    def note_private(self, page: int, shown: Shown, by: Sender, sent: Sent) -> None:
        self._tell(partial(self._state.on_private, page, shown, by, sent))

    # What a check may ask.

    async def caught_up(self) -> list[Failure]:
        """Wait until everything has been tried. Returns what Discord has yet to confirm."""
        while True:
            while work := [*self._errands.tasks, *filter(None, [self._task])]:
                await asyncio.wait(work)
            for message in self._state.messages():
                await message.tried()
            if not (self._task or self._errands.tasks):
                break
        failures = self._errands.failures
        if not self._is_recalled or any(message.is_writing for message in self._state.messages()):
            failures.append(Failure())
        if any(message.is_refused for message in self._state.public.all_shown()):
            failures.append(Failure(403, NO_ACCESS))
        return failures

    @property
    def unreached(self) -> frozenset[int]:
        """Those who are to play, and whose private message does not show it."""
        return frozenset(user for user in self._state.update.awaited if not self._is_reached(user))

    def seconds_unseen(self) -> int | None:
        """For how long no message has shown the turn to anyone who is to play, if none does."""
        return None if self._unseen_since is None else clock.now() - self._unseen_since

    @property
    def is_held_up(self) -> bool:
        """Whether Discord is slow to take something that a player who is to play should see."""
        slow = clock.now() - _SLOW_AFTER
        messages = [self._state.private[user_id].message for user_id in self._state.update.awaited]
        messages += [self._state.public.current] if self.unreached else []
        is_slow = any(message and message.is_stuck(slow) for message in messages)
        return is_slow or self._errands.is_stuck(slow) or not self._is_recalled

    # The task.

    def _tell(self, event: Callable[[], object]) -> None:
        self._inbox.append(event)
        if self._task is None:
            self._task = self._tools.tasks.start_timed(self._run())

    def _ask(self, event: Callable[[], T]) -> "asyncio.Future[T]":
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()

        def apply() -> None:
            try:
                answer.set_result(event())
            except Exception as error:
                answer.set_exception(error)

        self._tell(apply)
        return answer

    async def _run(self) -> None:
        try:
            if not self._is_recalled:
                await self._recall()
            while self._inbox:
                self._inbox.popleft()()
            self._reconcile()
        finally:
            self._task = self._tools.tasks.start_timed(self._run()) if self._inbox else None

    async def _recall(self) -> None:
        try:
            stored = await self._tools.service.run(_stored, self.ref, clock.now())
        except Unavailable as error:
            log.warning("A game's messages must wait: the database is unavailable (%s).", error)
        else:
            self._state.recall(*stored)
            self._is_recalled = True

    def _on_close(self) -> None:
        self._is_closed = True
        for message in self._state.messages():
            message.abandon()

    # Making the messages true.

    def _reconcile(self) -> None:
        if self._is_closed:  # Whoever serves the game next needs its address and its tokens.
            self._note_address()
            if self._state.to_store:
                self._errands.start("store", self._store)
            return
        self._state.public.show(self.ref)
        for view in self._state.private.values():
            view.show(self.ref.page)
        if self._is_recalled and self._state.update.public:
            self._note_address()
            self._note_former()
            wanted = dict(
                [*self._public_errands(), *self._private_errands(), *self._ping_errands()]
            )
            wanted |= {
                ("delete", m.id): partial(self._delete, m) for m in self._state.to_delete.values()
            }
            wanted |= {"store": self._store} if self._state.to_store else {}
            self._errands.keep_only(wanted)
            for key, errand in wanted.items():
                self._errands.start(key, errand)
        public, awaited = self._state.public.current, self._state.update.awaited
        is_seen = not awaited or len(self.unreached) < len(awaited) or (public and public.is_true)
        self._unseen_since = None if is_seen else self._unseen_since or clock.now()

    def _note_address(self) -> None:
        """Store where the game is."""
        address = self._state.public.address
        if address and address.message_id > self._state.stored_id:
            self._state.stored_id = address.message_id
            self._state.to_store.append(
                partial(_set_address, self._kind, self.ref, address, clock.now())
            )

    def _note_former(self) -> None:
        """Keep the game's former messages stored until they have been redirected."""
        for message_id, former in self._state.public.former.items():
            post = _former_post(self.ref, former.channel_id, message_id, clock.now())
            message = self._state.public.message(message_id)
            is_pending = message.is_writing or message.is_refused
            if is_pending and post.topic not in self._state.posts:
                self._state.remember(post)
            elif not is_pending and post.topic in self._state.posts:
                self._state.forget(post)

    def _public_errands(self) -> Iterator[Errand]:
        message, update = self._state.public.current, self._state.update
        if message is None:
            topic, is_wanted = "first", update.posts_itself
        elif message.is_deleted:  # Whoever deleted it meant to, so only the result is posted again.
            topic, is_wanted = f"after {message.id}", update.is_result
        else:
            is_worth_it = update.is_result or bool(self._state.public_senders())
            topic, is_wanted = f"after {message.id}", message.is_out_of_reach and is_worth_it
        if is_wanted and not self._state.expected[EVERYONE] and self._can_post(topic):
            post = self._state.new_post(topic, Purpose.NEWS)
            # The channel is in the key, so that one channel's refusal is not held against the next.
            yield (topic, post.channel_id), partial(self._post_public, post)

    def _private_errands(self) -> Iterator[Errand]:
        for user_id, view in self._state.private.items():
            if (
                view.needs_message(self.ref.page)
                and view.senders
                and not self._state.expected[user_id]
            ):
                yield user_id, partial(self._send_private, view)

    def _ping_errands(self) -> Iterator[Errand]:
        notices, update = list(self._state.update.notices), self._state.update
        lost = [
            user_id
            for user_id in sorted(self.unreached)
            if not self._state.private[user_id].senders
        ]
        if lost and update.call:
            notices.append(update.call(lost))
        for notice in notices:
            if self._can_post(notice.topic) and not self._state.expected[EVERYONE]:
                channel_id = self._state.public.channel_id(self.ref)
                yield (notice.topic, channel_id), partial(self._post_notice, notice)
        topics = {notice.topic for notice in notices}
        for post in self._state.posts.values():
            if post.purpose is Purpose.WARNING and post.topic not in topics:
                yield ("withdraw", post.topic), partial(self._withdraw, post)

    def _can_post(self, topic: str) -> bool:
        channel_id = self._state.public.channel_id(self.ref)
        has_way = self._tools.presence.can_reach(self.ref.place_id, channel_id)
        return topic not in self._state.posts and (has_way or bool(self._state.public_senders()))

    def _is_reached(self, user_id: int) -> bool:
        is_on_its_way = self._state.expected[user_id] > 0 or self._errands.is_running(user_id)
        return is_on_its_way or self._state.private[user_id].is_true(self.ref.page)

    # The errands. Each makes its request to Discord, and reports the outcome as an event.

    async def _post_public(self, post: Post) -> None:
        """Its try stays stored until it is tidied away.

        During a deploy, the other process may have loaded the game before it was posted. It then
        finds the try and repeats its nonce, so Discord makes no second copy.
        """
        frame, is_first = self._state.public.frame, self._state.public.current is None
        assert frame
        screen = frame.build() if is_first else replace(frame.build(), pings=Pings())
        posted = await self._tools.poster.post(post, screen, self._state.public_senders())
        if not posted.post.message_id:
            self._tell(partial(self._state.on_posted, posted))
            return
        # A repeated nonce returns the first try, which may show an older frame.
        shown = None if posted.is_repeat else Shown(frame, screen)
        self.note_public(
            address_of(posted.post), shown, posted.sender, Sent(posted.post.message_id)
        )

    async def _post_notice(self, notice: Notice) -> None:
        post = self._state.new_post(notice.topic, Purpose.NEWS if notice.stays else Purpose.WARNING)
        screen = notice.build(self._state.public.link(self.ref))
        posted = await self._tools.poster.post(post, screen, self._state.public_senders())
        self._tell(partial(self._state.on_posted, posted))

    async def _withdraw(self, post: Post) -> None:
        if post.message_id:
            await self._state.public.reach(address_of(post)).delete()
        self._tell(partial(self._state.forget, post))

    async def _send_private(self, view: PrivateView) -> None:
        assert view.frame
        page, shown = self.ref.page, Shown(view.frame, view.frame.build())
        for sender in view.senders:
            try:
                message_id = await sender.send(self._tools.api, shown.screen, private=True)
            except Failure as failure:
                if failure.is_temporary:
                    raise
                level = logging.WARNING if failure.is_the_content else logging.INFO
                log.log(level, "Discord did not take a private message (%s).", failure)
                sender.is_refused = True
            else:
                self.note_private(page, shown, sender, Sent(message_id))
                return
        self._tell(partial(view.make_do, page))

    async def _delete(self, message: LiveMessage) -> None:
        await message.delete()
        self._tell(partial(self._state.on_deleted, message.id))

    async def _store(self) -> None:
        """Save the waiting tokens, posts and addresses, however many, in one transaction."""
        writes = self._state.to_store.copy()
        await self._tools.service.run(_write_all, writes)
        self._tell(partial(self._state.on_stored, len(writes)))


def _stored(tx: Transaction, game: GameRef, now: int) -> tuple[list[SealedToken], dict[str, Post]]:
    return tokens.recall(tx, game, now), posts.about(tx, game.series_id)


def _write_all(tx: Transaction, writes: Sequence[Callable[[Transaction], None]]) -> None:
    for write in writes:
        write(tx)


def _former_post(game: GameRef, channel_id: int, message_id: int, now: int) -> Post:
    topic = f"former {message_id}"
    return Post(game.series_id, topic, game.place_id, channel_id, Purpose.FORMER, now, message_id)


def _set_address(
    kind: GameKind[Any], game: GameRef, to: Address, now: int, tx: Transaction
) -> None:
    """Load the game first, because a rematch may have taken over its messages."""
    if game.message_id is None and not kind.has_players:
        kind.set_address(tx, game.id, to.channel_id, to.message_id)
        return
    snapshot = kind.advance(tx, game.id, now, None)
    if snapshot and to.message_id > (snapshot.ref.message_id or 0):
        kind.set_address(tx, snapshot.ref.id, to.channel_id, to.message_id)
        if former_id := snapshot.ref.message_id:  # The former message must be redirected.
            posts.save(tx, _former_post(game, snapshot.ref.channel_id, former_id, now))
            owed.add(tx, game.kind, snapshot.ref.id, game.place_id, now + _SLOW_AFTER)
