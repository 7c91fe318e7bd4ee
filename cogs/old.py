"""The base of every cog, and where a command may be used."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from bot.client import Bot
from bot.model.denials import Denied, Why
from bot.screens.markup import link_to
from bot.service import Transaction, Unavailable
from bot.transport.context import Context
from bot.transport.screen import Screen, Update
from bot.visit import BOT_DM
from cogs.feature import Feature

log = logging.getLogger(__name__)


class Old(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot.kit)
        self.bot, self.router, self.live = bot, bot.router, bot.kit.games

    async def post_game(
        self,
        context: Context,
        update: Update,
        discard: Callable[[Transaction, int], None],
    ) -> int | None:
        """Post a game's public message and return its id; None if another process posted it.

        A new game that surely was not posted is discarded. One that may have been is kept, and
        learns its message's id from the first press.
        """
        message_id = await self.live.post(context, update)
        if message_id is None and not context.reply.was_answered_elsewhere:
            if not context.reply.may_have_posted:
                await self.service.run(discard, update.game_id)
            raise Denied(Why.NOT_POSTED)
        return message_id

    def with_moved(self, update: Update, moved: Callable[[str], Screen]) -> Update:
        """Add the screen that links a game's former public messages to its present one."""
        address = update.address
        if address is None:
            return update
        place_id = address.place_id
        is_server = self.presence.is_in(place_id) or place_id not in (BOT_DM, address.channel_id)
        link = link_to(place_id if is_server else None, address.channel_id, address.message_id)
        return replace(update, moved=partial(moved, link))

    @contextmanager
    def timed_work(self, name: str) -> Iterator[None]:
        """Logs a failure, and leaves the work for next time."""
        try:
            yield
        except Unavailable as error:
            self.bot.figures.errors["database"] += 1
            log.warning("%s: the database is unavailable (%s).", name, error)
        except Denied as denied:
            log.info("%s was put off (%s).", name, denied)
        except Exception:
            self.bot.figures.errors["bug"] += 1
            log.exception("%s failed.", name)


def link_from(context: Context, channel_id: int, message_id: int | None) -> str:
    """A link to a message in the same place."""
    server_id = context.visit.place_id if context.visit.is_server else None
    return link_to(server_id, channel_id, message_id)
