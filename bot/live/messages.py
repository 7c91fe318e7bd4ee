"""All that this process knows of one shared game's messages."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from bot.live.public import PublicMessages
from bot.live.seat import Seat
from bot.model.shared import Claim, GameRef
from bot.transport import clock
from bot.transport.message import LiveMessage
from bot.transport.presence import Presence
from bot.transport.rest import Rest
from bot.transport.screen import Address, Frame, Update
from bot.transport.senders import Sender
from bot.transport.tasks import Tasks

EVERYONE = 0  # In place of a member's id, for the public message.
CLAIM_SECONDS = 20  # How long one process has to send a message before another may.
_BEHIND_AFTER = 3


class GameMessages:
    def __init__(
        self,
        ref: GameRef,
        tasks: Tasks,
        rest: Rest,
        presence: Presence,
        on_out_of_reach: Callable[["GameMessages"], None],
    ) -> None:
        self._tasks = tasks
        self._new_message = partial(
            LiveMessage, tasks, on_out_of_reach=partial(on_out_of_reach, self)
        )
        self.public = PublicMessages(self._new_message, rest, presence)
        self.seats: dict[int, Seat] = {}
        self.ref, self.update = ref, Update(None)  # Of the newest whole snapshot.
        self.used_at = clock.now()
        self.announced = (0, -1)  # The last game and revision whose notices were posted.
        self.unseen_since: int | None = None
        # The rest is the courier's.
        self.must_recall = True  # Whether stored tokens may reach what those in memory do not.
        self.known: set[tuple[int, int]] = set()  # Interactions, each with a message it reaches.
        self.sending: dict[int, int] = {}  # Since when a new message is on its way to each member.
        self.elsewhere: dict[int, int] = {}  # Until when another process may be sending it.
        self.tried: set[Claim] = set()  # Messages that are not to be sent again.

    def seat(self, user_id: int) -> Seat:
        if user_id not in self.seats:
            self.seats[user_id] = Seat(self._new_message, self._tasks)
        return self.seats[user_id]

    @property
    def channel_id(self) -> int:
        return self.public.address.channel_id if self.public.address else self.ref.channel_id

    @contextmanager
    def expecting(self, *user_ids: int) -> Iterator[None]:
        """A request is sending these messages itself, so the courier must not."""
        self.sending |= dict.fromkeys(user_ids, clock.now())
        try:
            yield
        finally:
            for user_id in user_ids:
                self.sending.pop(user_id, None)

    def leave_to_another(self, *user_ids: int) -> None:
        """Another process is sending these messages, so the courier waits for its tokens."""
        self.elsewhere |= dict.fromkeys(user_ids, clock.now() + CLAIM_SECONDS)

    def public_senders(self) -> list[Sender]:
        """Those that can post where the game is, the newest first."""
        senders = (sender for seat in self.seats.values() for sender in seat.senders)
        found = [sender for sender in senders if sender.public_in == self.channel_id]
        return sorted(found, key=lambda sender: -sender.token.interaction_id)

    def take(self, ref: GameRef, update: Update) -> None:
        """Keep whatever is newer in a snapshot's frames. Nothing is written yet."""
        self.used_at = clock.now()
        if ref.message_id:
            self.public.at(Address(ref.place_id, ref.channel_id, ref.message_id))
        if update.public:
            self.public.frame = _newer(self.public.frame, update.public)
            if self.public.frame is update.public:
                if ref.revision != self.ref.revision:  # A refused successor gets another try.
                    self.tried = {claim for claim in self.tried if claim.user_id != EVERYONE}
                self.ref, self.update = ref, update
        for user_id, frame in update.private.items():
            seat = self.seat(user_id)
            seat.frame = _newer(seat.frame, frame)

    def show(self) -> None:
        """Bring every message that can be reached up to date, without waiting for any."""
        self.public.show(self.ref)
        for seat in self.seats.values():
            seat.show(self.ref.page)

    def has_published(self, game_id: int, revision: int) -> bool:
        return bool(self.update.public) and (self.ref.id, self.ref.revision) >= (game_id, revision)

    @property
    def is_settled(self) -> bool:
        """Whether nothing more will be sent unless there is news."""
        if self.must_recall or self.sending or self.elsewhere:
            return False
        private = (seat.message for seat in self.seats.values() if seat.message)
        return all(message.is_settled for message in (*self.public.messages.values(), *private))

    def is_reached(self, user_id: int) -> bool:
        """Whether the member's private message is true, or is on its way to being."""
        if user_id in self.sending or user_id in self.elsewhere:
            return True
        seat = self.seat(user_id)
        return bool(seat.message and seat.message.is_true and seat.page >= self.ref.page)

    def can_see(self, user_id: int) -> bool:
        """Whether some message tells the member that they are to play."""
        public = self.public.current
        return self.is_reached(user_id) or bool(public and public.is_true)

    def is_behind(self, user_id: int) -> bool:
        """Whether Discord has been keeping the game from the member for a while."""
        message = self.seat(user_id).message if self.is_reached(user_id) else self.public.current
        return _is_long_ago([self.sending.get(user_id), message.writing_since if message else None])


def _newer(old: Frame | None, new: Frame) -> Frame:
    return new if old is None or new.version >= old.version else old


def _is_long_ago(moments: Iterable[int | None]) -> bool:
    return any(moment and clock.now() - moment > _BEHIND_AFTER for moment in moments)
