"""All that is known of one shared game's messages. Only the game's own task changes it."""

from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from bot.chat.api import Api
from bot.chat.context import Context
from bot.chat.live.audiences import PrivateView, PublicView, newer
from bot.chat.live.poster import Posted, Poster
from bot.chat.message import LiveMessage, Shown, WriteResult
from bot.chat.presence import Presence
from bot.chat.reply import Sent
from bot.chat.routes import TokenRoute
from bot.chat.senders import Sealer, Sender
from bot.chat.tasks import Tasks
from bot.core.games import GameRef, Post, Purpose
from bot.core.press import UnknownButton
from bot.core.screen import Address, Update
from bot.core.service import Service
from bot.core.store import posts, tokens
from bot.core.visit import SealedToken
from bot.db.database import Transaction


@dataclass(frozen=True)
class Tools:
    service: Service
    api: Api
    presence: Presence
    poster: Poster
    sealer: Sealer
    tasks: Tasks


class GameState:
    """One game's messages, tokens and posts, and what is still to be stored or deleted.

    It calls `on_out_of_reach` when one of the messages can no longer be edited.
    """

    def __init__(self, ref: GameRef, tools: Tools, on_out_of_reach: Callable[[], None]) -> None:
        self.ref, self.update = ref, Update(None)  # Of the newest whole snapshot.
        self._tools = tools
        self._new_message = partial(LiveMessage, tools.tasks, on_out_of_reach=on_out_of_reach)
        self.public = PublicView(self._new_message, tools.api, tools.presence)
        self.private: defaultdict[int, PrivateView] = defaultdict(PrivateView)
        self.posts: dict[str, Post] = {}  # Those that are not to be sent again, by topic.
        self.to_delete: dict[int, LiveMessage] = {}
        self._deleted: set[int] = set()  # Their tokens are still stored.
        self.to_store: list[Callable[[Transaction], None]] = []
        self.expected: Counter[int] = Counter()  # Messages that requests are sending themselves.
        self.stored_id = ref.message_id or 0  # Of the public message that the database knows of.

    def recall(self, sealed: list[SealedToken], stored: Mapping[str, Post]) -> None:
        """Add the game's stored tokens and posts to what is already known."""
        posted = {topic: post for topic, post in stored.items() if post.message_id is not None}
        self.posts = posted | self.posts
        for post in self.posts.values():
            if post.purpose is Purpose.FORMER:
                self.public.add(address_of(post))
        for token in sorted(sealed, key=lambda token: token.interaction_id):
            if sender := self._tools.sealer.unseal(token):
                self.private[token.user_id].add_sender(sender)
                if token.message_id in self._deleted:
                    continue
                if token.is_private:
                    message = self._use(token.user_id, token.message_id, token.page)
                else:
                    message = self.public.message(token.message_id)
                message.add_token(TokenRoute(self._tools.api, sender.token, token.message_id))

    def write_again(self) -> None:
        for message in self.messages():
            message.write_again()

    def on_change(self, ref: GameRef, update: Update) -> None:
        """Keep whatever is newer in a snapshot's frames."""
        if ref.message_id:
            self.stored_id = max(self.stored_id, ref.message_id)
            self.public.add(Address(ref.place_id, ref.channel_id, ref.message_id))
        for user_id, frame in update.private.items():
            self.private[user_id].frame = newer(self.private[user_id].frame, frame)
        if update.public and newer(self.public.frame, update.public) is update.public:
            self.public.frame, self.ref, self.update = update.public, ref, update
            for user_id, view in self.private.items():
                if user_id not in update.private:  # They are no longer in the game.
                    self._discard(view.message)
                    view.frame = view.message = None

    def on_press(self, context: Context) -> Awaitable[WriteResult]:
        visit, reply, pressed = context.visit, context.reply, context.reply.pressed
        assert pressed
        view = self.private[visit.user_id]
        frame = view.frame if pressed.is_private else self.public.frame
        if frame is None:
            raise UnknownButton
        view.add_sender(Sender.of(visit, reply))
        if not pressed.is_private:
            message = self.public.add(Address(self.ref.place_id, visit.channel_id, pressed.id))
            return message.answer(reply, self.public.frame_of(message, self.ref))
        message = self._use(visit.user_id, pressed.id, self.ref.page)
        return message.answer(reply, frame) if message is view.message else message.pass_over(reply)

    def on_public(self, at: Address, shown: Shown | None, by: Sender | None, sent: Sent) -> None:
        self.public.add(at).note_sent(shown, self._keep_token(by, sent, is_private=False))

    def on_private(self, page: int, shown: Shown, by: Sender, sent: Sent) -> None:
        message = self._use(by.user_id, sent.id, page)
        message.note_sent(shown, self._keep_token(by, sent, is_private=True, page=page))

    def on_posted(self, posted: Posted) -> None:
        post = posted.post
        self.remember(post)
        if post.message_id and posted.sender and post.purpose is Purpose.WARNING:
            route = self._keep_token(posted.sender, Sent(post.message_id), is_private=False)
            assert route
            self.public.message(post.message_id).add_token(route)

    def on_deleted(self, message_id: int) -> None:
        self.to_delete.pop(message_id, None)
        self._deleted.add(message_id)

    def on_stored(self, count: int) -> None:
        del self.to_store[:count]

    def remember(self, post: Post) -> None:
        self.posts[post.topic] = post
        self.to_store.append(partial(posts.save, post=post))

    def forget(self, post: Post) -> None:
        self.posts.pop(post.topic, None)
        self.to_store.append(partial(posts.remove, post=post))

    def new_post(self, topic: str, purpose: Purpose) -> Post:
        ref = self.ref
        return Post(ref.series_id, topic, ref.place_id, self.public.channel_id(ref), purpose)

    def public_senders(self) -> list[Sender]:
        """The tokens that can post where the game is, the newest first."""
        senders = (sender for view in self.private.values() for sender in view.senders)
        found = [s for s in senders if s.public_in == self.public.channel_id(self.ref)]
        return sorted(found, key=lambda sender: -sender.token.interaction_id)

    def messages(self) -> list[LiveMessage]:
        private = (view.message for view in self.private.values() if view.message)
        return [*self.public.all_shown(), *private]

    def _use(self, user_id: int, message_id: int, page: int) -> LiveMessage:
        """A private message that was sent or pressed. A player keeps only their newest."""
        view = self.private[user_id]
        if view.message and message_id < view.message.id:
            return self.to_delete.setdefault(message_id, self._new_message(message_id))
        if view.message is None or message_id > view.message.id:
            self._discard(view.message)
            view.message, view.page = self._new_message(message_id), page
        view.page = max(view.page, page)
        return view.message

    def _discard(self, message: LiveMessage | None) -> None:
        if message:
            self.to_delete[message.id] = message

    def _keep_token(
        self, by: Sender | None, sent: Sent, *, is_private: bool, page: int = 0
    ) -> TokenRoute | None:
        """Store the token that sent a message, and return it as a route to that message."""
        if by is None:
            return None
        self.private[by.user_id].add_sender(by)
        sealed, game = (
            self._tools.sealer.seal(by, sent.id, is_private),
            replace(self.ref, page=page),
        )
        self.to_store.append(partial(tokens.keep_unless_forgotten, game=game, token=sealed))
        return TokenRoute(self._tools.api, by.token, sent.name)


def address_of(post: Post) -> Address:
    assert post.message_id
    return Address(post.place_id, post.channel_id, post.message_id)
