"""Posting a public message that answers no request, with as little risk of a second copy as can be.

Discord drops a post that repeats a recent nonce, so a try through the channel can be repeated.
After a few minutes the nonce lapses, and a repeat could be a second copy. It keeps its pings even
so, because a ping that comes twice is better than one that never comes. A post with a member's
token has no nonce, so after a try that may have worked it is repeated only if it pings someone.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.chat import clock
from bot.chat.api import Api
from bot.chat.failures import NO_ACCESS, Failure, retry
from bot.chat.presence import Presence
from bot.chat.senders import Sender
from bot.core.games import Post
from bot.core.screen import Screen
from bot.core.service import Service
from bot.core.store import posts

_TRIES = 3
_MOST_SENDERS = 3


@dataclass(frozen=True)
class Posted:
    post: Post  # With its message's id, or 0 if Discord may have posted it without saying so.
    sender: Sender | None = None  # None if it went through the channel.
    is_repeat: bool = False  # Discord may have kept an earlier try instead.


class Poster:
    def __init__(self, service: Service, api: Api, presence: Presence) -> None:
        self._service, self._api, self._presence = service, api, presence

    async def post(self, post: Post, screen: Screen, senders: Sequence[Sender] = ()) -> Posted:
        """Through the channel, or else with any of `senders`; or raise `Failure`.

        The caller stores the result, along with whatever follows from it.
        """
        post = replace(post, tried_at=clock.now())
        earlier = await self._service.run(posts.begin, post)
        has_channel = self._presence.can_reach(post.place_id, post.channel_id)
        if earlier and (earlier.message_id is not None or not (has_channel or screen.pings)):
            return Posted(replace(earlier, message_id=earlier.message_id or 0), is_repeat=True)
        if earlier and has_channel:
            return replace(await self._through_channel(earlier, screen), is_repeat=True)
        try:
            return await self._first_try(post, screen, has_channel, senders)
        except Failure as failure:
            if not failure.may_have_applied:
                await self._service.run(posts.remove, post)
            raise

    async def _first_try(
        self, post: Post, screen: Screen, has_channel: bool, senders: Sequence[Sender]
    ) -> Posted:
        refusal = Failure(403, NO_ACCESS)
        if has_channel:
            try:
                return await self._through_channel(post, screen)
            except Failure as failure:
                if failure.is_temporary:
                    raise
                refusal = failure
        for sender in senders[:_MOST_SENDERS]:
            try:
                message_id = await sender.send(self._api, screen, private=False)
                return Posted(replace(post, message_id=message_id), sender)
            except Failure as failure:
                if failure.may_have_applied and not screen.pings:
                    return Posted(replace(post, message_id=0))
                if failure.is_temporary:
                    raise
        raise refusal

    async def _through_channel(self, post: Post, screen: Screen) -> Posted:
        nonce = hashlib.sha256(f"{post.subject} {post.topic} {post.tried_at}".encode()).hexdigest()
        send = partial(self._api.post_in_channel, post.channel_id, screen, nonce[:25])
        return Posted(replace(post, message_id=await retry(send, tries=_TRIES)))
