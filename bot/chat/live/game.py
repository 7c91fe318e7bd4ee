"""One shared game's messages, and the one task that owns them.

Requests and errands only put events into its inbox. The task applies them, and then reconciles:
it redraws whatever is out of date, and starts an errand for whatever is missing. It never waits for
Discord, so a slow message holds up no other.
"""

import asyncio
import logging
from collections import Counter, defaultdict, deque
from collections.abc import Awaitable, Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from bot.chat import clock
from bot.chat.context import Context
from bot.chat.failures import NO_ACCESS, Failure
from bot.chat.live.audiences import PrivateView, PublicView, newer
from bot.chat.live.errands import Errands
from bot.chat.live.poster import Posted, Poster
from bot.chat.message import Fate, LiveMessage, Shown
from bot.chat.presence import Presence
from bot.chat.reply import Sent
from bot.chat.rest import Rest
from bot.chat.routes import TokenRoute
from bot.chat.senders import Sealer, Sender
from bot.chat.tasks import Tasks
from bot.core.games import GameRef, Post, Purpose, Snapshot
from bot.core.owed import Proof
from bot.core.press import UnknownButton
from bot.core.screen import Address, Notice, Pings, Update
from bot.core.service import Service
from bot.core.store import owed, posts, tokens
from bot.core.visit import SealedToken
from bot.db.database import Transaction, Unavailable

S = TypeVar("S", bound=Snapshot)


@dataclass(frozen=True)
class GameKind(Generic[S]):
    # (tx, game id, now, proof): hold the game, and apply what the time has brought about.
    advance: Callable[[Transaction, int, int, Proof | None], S | None]
    # (tx, game id, channel id, message id): store where its public message is.
    move: Callable[[Transaction, int, int, int], None]
    # (tx, game id): undo a new game that could not be posted.
    discard: Callable[[Transaction, int], None]
    screens: Callable[[S], Update]
    # Told of each snapshot once its screens are on their way.
    after: Callable[[S], None] = lambda snapshot: None


log = logging.getLogger(__name__)
T = TypeVar("T")
Errand = tuple[Hashable, Callable[[], Awaitable[None]]]

EVERYONE = 0  # In place of a member's id, for the public message.
_SLOW_AFTER = 3  # Seconds.


@dataclass(frozen=True)
class Tools:
    service: Service
    rest: Rest
    presence: Presence
    poster: Poster
    sealer: Sealer
    tasks: Tasks


class LiveGame:
    def __init__(self, ref: GameRef, kind: GameKind[Any], tools: Tools, *, is_new: bool) -> None:
        self.ref, self.update = ref, Update(None)  # Of the newest whole snapshot.
        self._kind, self._tools = kind, tools
        self._inbox: deque[Callable[[], object]] = deque()
        self._task: asyncio.Task[None] | None = None
        self._errands = Errands(tools.tasks, self._tell)
        self._public = PublicView(self._new_message, tools.rest, tools.presence)
        self._private: defaultdict[int, PrivateView] = defaultdict(PrivateView)
        self._posts: dict[str, Post] = {}  # Those that Discord has confirmed, by topic.
        self._to_delete: dict[int, LiveMessage] = {}
        self._to_store: list[Callable[[Transaction], None]] = []
        self._expected: Counter[int] = Counter()  # Messages that requests are sending themselves.
        self._stored_at = ref.message_id or 0  # The message that the database knows of.
        self._is_recalled, self._is_closed = is_new, False
        self._unseen_since: int | None = None

    # What requests and checks may say. Each only adds an event.

    def change(self, ref: GameRef, update: Update) -> None:
        self._tell(partial(self._on_change, ref, update))

    def retry(self) -> None:
        """Try again whatever has failed."""
        self._tell(self._errands.allow_retries)

    def close(self) -> None:
        """Send nothing more."""
        self._tell(self._on_close)

    async def press(self, context: Context) -> Awaitable[Fate]:
        """Answer a press by redrawing its message. Await the result to learn what came of that."""
        return await self._ask(partial(self._on_press, context))

    @contextmanager
    def expecting(self, *audiences: int) -> Iterator[None]:
        """A request is sending these messages as its answer, so no errand must."""
        self._tell(partial(self._expected.update, audiences))
        try:
            yield
        finally:
            self._tell(partial(self._expected.subtract, audiences))

    def note_public(self, at: Address, shown: Shown | None, by: Sender | None, sent: Sent) -> None:
        self._tell(partial(self._on_public, at, shown, by, sent))

    def note_private(self, page: int, shown: Shown, by: Sender, sent: Sent) -> None:
        self._tell(partial(self._on_private, page, shown, by, sent))

    # What a check may ask.

    async def caught_up(self) -> list[Failure]:
        """Wait until everything has been tried. Returns what Discord has yet to confirm."""
        while True:
            while work := [*self._errands.tasks, *filter(None, [self._task])]:
                await asyncio.wait(work)
            for message in self._messages():
                await message.tried()
            if not (self._task or self._errands.tasks):
                break
        failures = self._errands.failures
        if not self._is_recalled or any(message.is_writing for message in self._messages()):
            failures.append(Failure())
        if any(message.is_refused for message in self._public.all_shown()):
            failures.append(Failure(403, NO_ACCESS))
        return failures

    @property
    def unreached(self) -> frozenset[int]:
        """Those who are to play, and whose private message does not show it."""
        return frozenset(user for user in self.update.awaited if not self._is_reached(user))

    def seconds_unseen(self) -> int | None:
        """For how long no message has shown the turn to anyone who is to play, if none does."""
        return None if self._unseen_since is None else clock.now() - self._unseen_since

    @property
    def is_held_up(self) -> bool:
        """Whether Discord is slow to take something that a player who is to play should see."""
        slow = clock.now() - _SLOW_AFTER
        messages = [self._private[user_id].message for user_id in self.update.awaited]
        messages += [self._public.current] if self.unreached else []
        is_slow = any(m and m.writing_since and m.writing_since < slow for m in messages)
        return is_slow or self._errands.is_stuck(slow) or not self._is_recalled

    # The task.

    def _tell(self, event: Callable[[], object]) -> None:
        self._inbox.append(event)
        if self._task is None:
            self._task = self._tools.tasks.start(self._run())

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
            self._task = self._tools.tasks.start(self._run()) if self._inbox else None

    async def _recall(self) -> None:
        """Take up the tokens and posts that were stored before a restart."""
        try:
            sealed, stored = await self._tools.service.run(_stored, self.ref, clock.now())
        except Unavailable as error:
            log.warning("A game's messages must wait: the database is unavailable (%s).", error)
            return
        self._is_recalled = True
        self._posts = {topic: post for topic, post in stored.items() if post.message_id is not None}
        for post in self._posts.values():
            if post.purpose is Purpose.FORMER:
                self._public.add(_address(post))
        for token in sorted(sealed, key=lambda token: token.interaction_id):
            if sender := self._tools.sealer.unseal(token):
                self._private[token.user_id].add_sender(sender)
                if token.is_private:
                    message = self._use(token.user_id, token.message_id, token.page)
                else:
                    message = self._public.message(token.message_id)
                message.add_token(TokenRoute(self._tools.rest, sender.token, token.message_id))

    # The events.

    def _on_change(self, ref: GameRef, update: Update) -> None:
        """Keep whatever is newer in a snapshot's frames."""
        if ref.message_id:
            self._stored_at = max(self._stored_at, ref.message_id)
            self._public.add(Address(ref.place_id, ref.channel_id, ref.message_id))
        for user_id, frame in update.private.items():
            self._private[user_id].frame = newer(self._private[user_id].frame, frame)
        if update.public and newer(self._public.frame, update.public) is update.public:
            self._public.frame, self.ref, self.update = update.public, ref, update
            for user_id, view in self._private.items():
                if user_id not in update.private:  # They are no longer in the game.
                    self._discard(view.message)
                    view.frame = view.message = None

    def _on_press(self, context: Context) -> Awaitable[Fate]:
        visit, reply, pressed = context.visit, context.reply, context.reply.pressed
        assert pressed
        view = self._private[visit.user_id]
        frame = view.frame if pressed.is_private else self._public.frame
        if frame is None:
            raise UnknownButton
        view.add_sender(Sender.of(visit, reply))
        if not pressed.is_private:
            message = self._public.add(Address(self.ref.place_id, visit.channel_id, pressed.id))
            return message.answer(reply, self._public.frame_of(message, self.ref))
        message = self._use(visit.user_id, pressed.id, self.ref.page)
        return message.answer(reply, frame) if message is view.message else message.pass_over(reply)

    def _on_public(self, at: Address, shown: Shown | None, by: Sender | None, sent: Sent) -> None:
        self._public.add(at).note_sent(shown, self._keep_token(by, sent, is_private=False))

    def _on_private(self, page: int, shown: Shown, by: Sender, sent: Sent) -> None:
        message = self._use(by.user_id, sent.id, page)
        message.note_sent(shown, self._keep_token(by, sent, is_private=True, page=page))

    def _on_posted(self, posted: Posted) -> None:
        post = posted.post
        self._remember(post)
        if post.message_id and posted.sender and post.purpose is Purpose.WARNING:
            route = self._keep_token(posted.sender, Sent(post.message_id), is_private=False)
            assert route
            self._public.message(post.message_id).add_token(route)

    def _on_stored(self, count: int) -> None:
        del self._to_store[:count]

    def _on_close(self) -> None:
        self._is_closed = True
        for message in self._messages():
            message.abandon()

    def _use(self, user_id: int, message_id: int, page: int) -> LiveMessage:
        """A private message that was sent or pressed. A player keeps only their newest."""
        view = self._private[user_id]
        if view.message and message_id < view.message.id:
            return self._to_delete.setdefault(message_id, self._new_message(message_id))
        if view.message is None or message_id > view.message.id:
            self._discard(view.message)
            view.message, view.page = self._new_message(message_id), page
        view.page = max(view.page, page)
        return view.message

    def _discard(self, message: LiveMessage | None) -> None:
        if message:
            self._to_delete[message.id] = message

    def _keep_token(
        self, by: Sender | None, sent: Sent, *, is_private: bool, page: int = 0
    ) -> TokenRoute | None:
        """Store the token that sent a message, and return it as a route to that message."""
        if by is None:
            return None
        self._private[by.user_id].add_sender(by)
        sealed, game = (
            self._tools.sealer.seal(by, sent.id, is_private),
            replace(self.ref, page=page),
        )
        self._to_store.append(partial(tokens.keep, game=game, token=sealed))
        return TokenRoute(self._tools.rest, by.token, sent.name)

    def _remember(self, post: Post) -> None:
        self._posts[post.topic] = post
        self._to_store.append(partial(posts.save, post=post))

    def _forget(self, post: Post) -> None:
        self._posts.pop(post.topic, None)
        self._to_store.append(partial(posts.remove, post=post))

    # Making the messages true.

    def _reconcile(self) -> None:
        if self._is_closed:
            return
        self._public.show(self.ref)
        for view in self._private.values():
            view.show(self.ref.page)
        if self._is_recalled and self.update.public:
            self._note_addresses()
            wanted = dict(
                [*self._public_errands(), *self._private_errands(), *self._ping_errands()]
            )
            wanted |= {("delete", m.id): partial(self._delete, m) for m in self._to_delete.values()}
            wanted |= {"store": self._store} if self._to_store else {}
            self._errands.keep_only(wanted)
            for key, errand in wanted.items():
                self._errands.start(key, errand)
        public, awaited = self._public.current, self.update.awaited
        is_seen = not awaited or len(self.unreached) < len(awaited) or (public and public.is_true)
        self._unseen_since = None if is_seen else self._unseen_since or clock.now()

    def _note_addresses(self) -> None:
        """Store where the game is, and its former messages until they have been redirected."""
        address = self._public.address
        if address and address.message_id > self._stored_at:
            self._stored_at = address.message_id
            self._to_store.append(partial(_move, self._kind, self.ref, address, clock.now()))
        for message_id, former in self._public.former.items():
            post = self._post(f"former {message_id}", Purpose.FORMER)
            post = replace(post, channel_id=former.channel_id, message_id=message_id)
            message = self._public.message(message_id)
            is_pending = message.is_writing or message.is_refused
            if is_pending and post.topic not in self._posts:
                self._remember(replace(post, tried_at=clock.now()))
            elif not is_pending and post.topic in self._posts:
                self._forget(post)

    def _public_errands(self) -> Iterator[Errand]:
        message, update = self._public.current, self.update
        if message is None:
            topic, is_wanted = "first", update.posts_itself
        elif message.is_deleted:  # Whoever deleted it meant to, so only the result is posted again.
            topic, is_wanted = f"after {message.id}", update.is_result
        else:
            is_worth_it = update.is_result or bool(self._public_senders())
            topic, is_wanted = f"after {message.id}", message.is_out_of_reach and is_worth_it
        if is_wanted and not self._expected[EVERYONE] and self._can_post(topic):
            yield topic, partial(self._post_public, self._post(topic, Purpose.NEWS))

    def _private_errands(self) -> Iterator[Errand]:
        for user_id, view in self._private.items():
            if view.needs_message(self.ref.page) and view.senders and not self._expected[user_id]:
                yield user_id, partial(self._send_private, view)

    def _ping_errands(self) -> Iterator[Errand]:
        notices, update = list(self.update.notices), self.update
        lost = [user_id for user_id in sorted(self.unreached) if not self._private[user_id].senders]
        if lost and update.call:
            notices.append(update.call(lost))
        for notice in notices:
            if self._can_post(notice.topic) and not self._expected[EVERYONE]:
                yield notice.topic, partial(self._post_notice, notice)
        topics = {notice.topic for notice in notices}
        for post in self._posts.values():
            if post.purpose is Purpose.WARNING and post.topic not in topics:
                yield ("withdraw", post.topic), partial(self._withdraw, post)

    def _can_post(self, topic: str) -> bool:
        channel_id = self._public.channel_id(self.ref)
        has_way = self._tools.presence.can_reach(self.ref.place_id, channel_id)
        return topic not in self._posts and (has_way or bool(self._public_senders()))

    def _post(self, topic: str, purpose: Purpose) -> Post:
        ref = self.ref
        return Post(ref.series_id, topic, ref.place_id, self._public.channel_id(ref), purpose)

    def _public_senders(self) -> list[Sender]:
        """The tokens that can post where the game is, the newest first."""
        senders = (sender for view in self._private.values() for sender in view.senders)
        found = [s for s in senders if s.public_in == self._public.channel_id(self.ref)]
        return sorted(found, key=lambda sender: -sender.token.interaction_id)

    def _is_reached(self, user_id: int) -> bool:
        is_on_its_way = self._expected[user_id] > 0 or self._errands.is_running(user_id)
        return is_on_its_way or self._private[user_id].is_true(self.ref.page)

    def _messages(self) -> list[LiveMessage]:
        private = (view.message for view in self._private.values() if view.message)
        return [*self._public.all_shown(), *private]

    def _new_message(self, message_id: int) -> LiveMessage:
        return LiveMessage(self._tools.tasks, message_id, lambda: self._tell(lambda: None))

    # The errands. They change nothing themselves, and report by events.

    async def _post_public(self, post: Post) -> None:
        frame, is_first = self._public.frame, self._public.current is None
        assert frame
        screen = frame.build() if is_first else replace(frame.build(), pings=Pings())
        posted = await self._tools.poster.post(post, screen, self._public_senders())
        if not posted.post.message_id:
            self._tell(partial(self._on_posted, posted))
            return
        # A repeated nonce returns the first try, which may show an older frame.
        shown = None if posted.is_repeat else Shown(frame, screen)
        self.note_public(_address(posted.post), shown, posted.sender, Sent(posted.post.message_id))
        self._tell(partial(self._forget, post))

    async def _post_notice(self, notice: Notice) -> None:
        post = self._post(notice.topic, Purpose.NEWS if notice.stays else Purpose.WARNING)
        screen = notice.build(self._public.link(self.ref))
        posted = await self._tools.poster.post(post, screen, self._public_senders())
        self._tell(partial(self._on_posted, posted))

    async def _withdraw(self, post: Post) -> None:
        if post.message_id:
            await self._public.reach(_address(post)).delete()
        self._tell(partial(self._forget, post))

    async def _send_private(self, view: PrivateView) -> None:
        assert view.frame
        page, shown = self.ref.page, Shown(view.frame, view.frame.build())
        for sender in view.senders:
            try:
                message_id = await sender.send(self._tools.rest, shown.screen, private=True)
            except Failure as failure:
                if failure.is_passing:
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
        self._tell(partial(self._to_delete.pop, message.id, None))

    async def _store(self) -> None:
        """Fifty boards that are sent together are stored in a transaction or two."""
        writes = self._to_store.copy()
        await self._tools.service.run(_write_all, writes)
        self._tell(partial(self._on_stored, len(writes)))


def _address(post: Post) -> Address:
    assert post.message_id
    return Address(post.place_id, post.channel_id, post.message_id)


def _stored(tx: Transaction, game: GameRef, now: int) -> tuple[list[SealedToken], dict[str, Post]]:
    return tokens.recall(tx, game, now), posts.about(tx, game.series_id)


def _write_all(tx: Transaction, writes: Sequence[Callable[[Transaction], None]]) -> None:
    for write in writes:
        write(tx)


def _move(kind: GameKind[Any], game: GameRef, to: Address, now: int, tx: Transaction) -> None:
    """Load the game first, because a rematch may have taken over its messages."""
    snapshot = kind.advance(tx, game.id, now, None)
    if snapshot and to.message_id > (snapshot.ref.message_id or 0):
        kind.move(tx, snapshot.ref.id, to.channel_id, to.message_id)
        if snapshot.ref.message_id:  # The former message must be redirected.
            owed.add(tx, game.kind, snapshot.ref.id, game.place_id, now + _SLOW_AFTER)
