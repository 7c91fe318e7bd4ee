"""The ways to add a message to a game's chat when no request is waiting for it."""

import hashlib
import logging
from dataclasses import dataclass
from functools import partial

from bot.live.messages import GameMessages
from bot.transport.failures import Failure, persist
from bot.transport.presence import Presence
from bot.transport.reply import Sent
from bot.transport.rest import Rest
from bot.transport.screen import Screen
from bot.transport.senders import Sender

log = logging.getLogger(__name__)
_TRIES = 8  # About half a minute's worth.
_MOST_SENDERS = 3
_NO_ACCESS = 403, 50001


@dataclass(frozen=True)
class Posted:
    channel_id: int
    sent: Sent
    sender: Sender | None = None  # None if the bot posted it by itself.


class Outbox:
    def __init__(self, rest: Rest, presence: Presence) -> None:
        self.rest, self._presence = rest, presence

    async def follow_up(self, sender: Sender, screen: Screen) -> Sent | None:
        """A private message. None if this token cannot send one."""
        try:
            return await self._follow_up(sender, screen, private=True)
        except Failure as failure:
            level = logging.WARNING if failure.is_the_content else logging.INFO
            log.log(level, "Discord did not take a private message (%s).", failure)
            sender.is_refused = True
            return None

    async def post(self, game: GameMessages, screen: Screen, topic: str) -> Posted:
        """A public message, through the channel or else any player's token; or raise `Failure`.

        It is never sent a second way after a try that may have worked.
        """
        channel_id, refusal = game.channel_id, Failure(*_NO_ACCESS)
        if self._presence.can_reach(game.ref.place_id, channel_id):
            nonce = hashlib.sha256(f"{game.ref.id} {topic}".encode()).hexdigest()[:25]
            post = partial(self.rest.post_in_channel, channel_id, screen, nonce)
            try:
                message_id = await persist(post, tries=_TRIES)
                return Posted(channel_id, Sent(message_id))
            except Failure as failure:
                refusal = failure
        for sender in game.public_senders()[:_MOST_SENDERS]:
            if refusal.is_passing:
                break
            try:
                sent = await self._follow_up(sender, screen, private=False)
                return Posted(channel_id, sent, sender)
            except Failure as failure:
                refusal = failure
        raise refusal

    async def _follow_up(self, sender: Sender, screen: Screen, *, private: bool) -> Sent:
        """A follow-up has no nonce, so only a private one is repeated when its fate is unknown."""
        if sender.reply:
            await sender.reply.answered()
        send = partial(self.rest.follow_up, sender.token, screen, private)
        message_id = await persist(send, is_repeatable=private)
        return Sent(message_id)
