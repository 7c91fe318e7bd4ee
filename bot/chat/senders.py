"""A member's token as a way to send more messages, and sealing it so that it can be stored."""

import base64
import json
from dataclasses import dataclass
from functools import partial

from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from bot.chat.api import Api, Token
from bot.chat.failures import retry
from bot.chat.reply import Reply
from bot.core.screen import Screen
from bot.core.visit import SealedToken, Visit


@dataclass
class Sender:
    token: Token
    user_id: int
    public_in: int | None  # The channel in which everyone sees what it sends, if there is one.
    reply: Reply | None = None  # None for one that was stored.
    is_refused: bool = False

    @staticmethod
    def of(visit: Visit, reply: Reply) -> "Sender":
        return Sender(
            reply.token, visit.user_id, None if visit.is_muted else visit.channel_id, reply
        )

    @property
    def is_open(self) -> bool:
        return self.token.is_alive and not self.is_refused

    async def send(self, api: Api, screen: Screen, *, private: bool) -> int:
        """Send a follow-up.

        Discord cannot detect a duplicate, so one that may already have arrived is sent again only
        if it is private.
        """
        if self.reply:
            await self.reply.answered()
        follow_up = partial(api.follow_up, self.token, screen, private)
        return await retry(follow_up, is_repeatable=private, tries=4)


class Sealer:
    """Its key comes from the bot's token, so the database alone gives nobody a token."""

    def __init__(self, bot_token: str) -> None:
        key = HKDF(SHA256(), 32, salt=None, info=b"interaction tokens").derive(bot_token.encode())
        self._fernet = Fernet(base64.urlsafe_b64encode(key))

    def seal(self, sender: Sender, message_id: int, is_private: bool) -> SealedToken:
        """Encrypt the sender's token for storage, to edit that message or send others later."""
        token = sender.token
        secrets = [token.application_id, token.secret, token.may_attach, sender.public_in]
        return SealedToken(
            interaction_id=token.interaction_id,
            user_id=sender.user_id,
            message_id=message_id,
            is_private=is_private,
            expires_at=int(token.expires_at),
            sealed=self._fernet.encrypt(json.dumps(secrets).encode()).decode(),
        )

    def unseal(self, stored: SealedToken) -> Sender | None:
        """None if it cannot be read, as after the bot's token was reset."""
        try:
            secrets = json.loads(self._fernet.decrypt(stored.sealed.encode()))
        except InvalidToken:
            return None
        application_id, secret, may_attach, public_in = secrets
        token = Token(application_id, stored.interaction_id, secret, stored.expires_at, may_attach)
        return Sender(token, stored.user_id, public_in)
