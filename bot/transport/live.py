"""Live messages: every message that is redrawn, with its tokens, order and retries.

Tokens are held here, in memory. Losing them costs a player one press.
"""

import asyncio
import sys
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.transport import clock
from bot.transport.context import Context
from bot.transport.message import Fate, LiveMessage
from bot.transport.press import UnknownButton
from bot.transport.private_message import PrivateMessage
from bot.transport.rest import TOKEN_LIFE, Rest
from bot.transport.routes import ChannelRoute, TokenRoute
from bot.transport.screen import Address, Frame, Update, Version
from bot.transport.show import NotShown
from bot.transport.tasks import Tasks

_MOST_SOLO_MESSAGES = 1000


@dataclass
class _Game:
    public: dict[int, LiveMessage] = field(default_factory=dict)  # By id; reposting adds one.
    private: dict[int, PrivateMessage] = field(default_factory=dict)  # By member.
    current: LiveMessage | None = None  # The public message at the game's address.
    published: tuple[int, int] = (0, -1)  # The newest game id and revision.
    used_at: int = 0

    def messages(self) -> list[LiveMessage]:
        return [*self.public.values(), *self.private.values()]


class LiveMessages:
    def __init__(self, rest: Rest, tasks: Tasks, can_reach: Callable[[Address], bool]) -> None:
        self._rest, self._tasks, self._can_reach = rest, tasks, can_reach
        self._solo: dict[int, LiveMessage] = {}  # By id, in order of last use.
        self._games: dict[int, _Game] = {}

    def _channel_of_press(self, context: Context) -> ChannelRoute | None:
        visit = context.visit
        if not (visit.public_message_id and visit.has_bot):
            return None
        address = Address(visit.place_id, visit.channel_id, visit.public_message_id)
        return ChannelRoute(self._rest, address)

    # A game's messages, for several audiences.

    async def post(self, context: Context, update: Update) -> int | None:
        """Answer with a new public message. Store its id, and then publish the game again."""
        sent = await context.reply.send(update.public.build(), private=False)
        self.keep_token(context, update.game_id)
        if sent is None:
            return None
        message = self._public(self._game(update.game_id), sent.id)
        message.add_token(TokenRoute(context.reply, sent))
        message.assume_shown(update.public)
        return sent.id

    async def answer(self, context: Context, update: Update) -> None:
        """Redraw the pressed message, and then bring the game's others up to date."""
        fate = await self.acknowledge(context, update)
        self.publish(update)
        await _fate_of(fate)

    async def acknowledge(self, context: Context, update: Update) -> "asyncio.Future[Fate]":
        """Begin to redraw the pressed message, and return as soon as more can be sent."""
        game, reply, user_id = self._game(update.game_id), context.reply, context.visit.user_id
        assert reply.pressed
        if not reply.pressed.is_private:
            message = self._public(game, reply.pressed.id)
            message.channel = message.channel or self._channel_of_press(context)
            _retire_former(game, update)
            fate = message.answer(reply, update.public)
        elif user_id in update.private:
            fate = self._private(game, user_id).answer(reply, update.private[user_id])
        else:
            raise UnknownButton
        await reply.answered()
        self.keep_token(context, update.game_id)
        return fate

    async def answer_own(self, context: Context, game_id: int, frame: Frame) -> None:
        """Redraw the member's pressed private message, and nothing else."""
        message = self._private(self._game(game_id), context.visit.user_id)
        await _fate_of(message.answer(context.reply, frame))

    async def resend(self, context: Context, update: Update) -> None:
        """Send the member their private message afresh, and bring the others up to date."""
        user_id = context.visit.user_id
        message = self._private(self._game(update.game_id), user_id)
        message.send_afresh(context.reply, update.private[user_id])
        self.publish(update)
        await message.settled()

    def publish(self, update: Update) -> None:
        """Bring every message of a game up to date, without waiting for any."""
        game = self._game(update.game_id)
        game.published = max(game.published, (update.game_id, update.revision))
        if update.address:
            game.current = self._public_at(game, update.address)
            game.current.show(update.public)
            _retire_former(game, update)
        for user_id, frame in update.private.items():
            self._private(game, user_id).show(frame)

    def keep_token(self, context: Context, game_id: int) -> None:
        """Let this interaction send the member their private message in that game."""
        self._private(self._game(game_id), context.visit.user_id).send_through(context.reply)

    def note_former(self, game_id: int, address: Address | None) -> None:
        """Where the game's public message was, so that publishing the game retires that one."""
        if address:
            self._public_at(self._game(game_id), address)

    def hand_over(self, old_game_id: int, new_game_id: int) -> None:
        """A new game takes over an old one's messages, even if the sweep has published it first."""
        if old_game_id in self._games:
            self._games[new_game_id] = self._game(old_game_id)

    async def is_gone(self, game_id: int) -> bool:
        """Whether the public message turns out to have been deleted."""
        message = self._game(game_id).current
        if message is None:
            return False
        await message.settled()
        return message.is_gone

    def is_behind(self, game_id: int) -> bool:
        """Whether Discord is keeping the players from seeing the game as it stands."""
        game = self._games.get(game_id)
        if game is None or (game.current and game.current.is_current):
            return False
        return any(message.is_behind for message in game.messages())

    def has_published(self, game_id: int, revision: int) -> bool:
        game = self._games.get(game_id)
        return game is not None and game.published >= (game_id, revision)

    def is_settled(self, game_id: int) -> bool:
        """Whether every message that can be reached shows what was published."""
        game = self._games.get(game_id)
        return game is None or not any(message.is_writing for message in game.messages())

    def drop_dead_tokens(self) -> None:
        oldest = clock.now() - TOKEN_LIFE
        for game_id, game in list(self._games.items()):
            if game.used_at < oldest and self.is_settled(game_id):
                del self._games[game_id]

    def _game(self, game_id: int) -> _Game:
        if game_id not in self._games:
            self._games[game_id] = _Game()
        game = self._games[game_id]
        game.used_at = clock.now()
        return game

    def _public(self, game: _Game, message_id: int) -> LiveMessage:
        if message_id not in game.public:
            game.public[message_id] = LiveMessage(self._tasks, message_id)
        return game.public[message_id]

    def _private(self, game: _Game, user_id: int) -> PrivateMessage:
        if user_id not in game.private:
            game.private[user_id] = PrivateMessage(self._tasks)
        return game.private[user_id]

    def _public_at(self, game: _Game, address: Address) -> LiveMessage:
        message = self._public(game, address.message_id)
        if message.channel is None and self._can_reach(address):
            message.channel = ChannelRoute(self._rest, address)
        return message


def _retire_former(game: _Game, update: Update) -> None:
    """Every process does this, since any may have redrawn the message after another retired it."""
    if update.address and update.moved:
        for message_id, message in game.public.items():
            if message_id < update.address.message_id:
                message.show(Frame(Version(sys.maxsize), update.moved))


async def _fate_of(frame: "asyncio.Future[Fate]") -> bool:
    fate = await frame
    if fate is Fate.LOST:
        raise NotShown
    return fate is Fate.SHOWN
