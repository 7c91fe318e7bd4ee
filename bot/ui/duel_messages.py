"""Keeping a duel's three messages in step: the table and each player's panel.

Only interaction tokens can reach a private message. They are held here, in memory, and losing
them costs a player one press of `My hand`.
"""

import logging
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.service import DuelGame, Service
from bot.service import duel as playing
from bot.ui import channels
from bot.ui import duel as screens
from bot.ui.reply import TOKEN_LIFE, TROUBLE, Posted, Reply, describe, now
from bot.ui.screen import Screen

log = logging.getLogger(__name__)


@dataclass
class _Reach:
    """The ways to one duel's messages. The keys are members."""

    table: Posted | None = None
    panels: dict[int, Posted] = field(default_factory=dict)
    waiting: dict[int, Posted] = field(default_factory=dict)  # Can send that member a panel.
    elsewhere: set[int] = field(default_factory=set)  # Another process sends their panel.
    used_at: int = 0


class DuelMessages:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service
        self._reach: dict[int, _Reach] = {}

    async def post_table(self, reply: Reply, duel: DuelGame, ping: int | None) -> None:
        """Answer a command with the challenge or the table."""
        posted = await reply.send(await self._table(duel), ping=ping)
        await self._follow_table(reply, duel, posted)
        if duel.status == "playing":
            await self.bring_back_panel(reply, duel)

    async def answer_press(self, reply: Reply, pressed_id: int, duel: DuelGame) -> None:
        """Redraw the pressed message, then the others."""
        if pressed_id != duel.id and pressed_id in self._reach:  # A rematch takes them over.
            self._reach.setdefault(duel.id, self._reach.pop(pressed_id))
        assert reply.interaction.message
        if not reply.interaction.message.flags.ephemeral:
            await self._follow_table(reply, duel, await reply.edit(await self._table(duel)))
            await self._update_panels(duel)
            return
        if posted := await reply.edit(screens.panel(duel, reply.user_id)):
            self._of(duel).panels[reply.user_id] = posted
        await self.update(duel, skip=reply.user_id, may_post=not reply.beaten)

    async def bring_back_panel(self, reply: Reply, duel: DuelGame) -> None:
        """Send a new panel in place of the old, which may have been dismissed."""
        if posted := await reply.send(screens.panel(duel, reply.user_id), private=True):
            panels = self._of(duel).panels
            old, panels[reply.user_id] = panels.get(reply.user_id), posted
            if old and old.is_alive:
                await old.delete()

    async def update(self, duel: DuelGame, skip: int | None = None, may_post: bool = True) -> None:
        """Redraw the table and the panels, except that of the member to `skip`."""
        await self._update_panels(duel, skip)
        screen = await self._table(duel)
        is_deleted = not await self._edit_table(duel, screen)
        if is_deleted and duel.status == "over" and may_post:
            with suppress(*TROUBLE):
                message = await channels.send(self._client, duel.channel_id, screen)
                await self._service.run(playing.shown_at, duel, duel.channel_id, message.id)

    async def close(self, duel: DuelGame, screen: Screen) -> None:
        """Replace every message of a duel that is no longer stored."""
        await self._edit_table(duel, screen)
        for panel in self._reach.pop(duel.id).panels.values():
            await _edit(panel, screen)

    def drop_dead_tokens(self) -> None:
        oldest = now() - TOKEN_LIFE
        self._reach = {duel: reach for duel, reach in self._reach.items() if reach.used_at > oldest}

    def _of(self, duel: DuelGame) -> _Reach:
        reach = self._reach.setdefault(duel.id, _Reach())
        reach.used_at = now()
        return reach

    async def _table(self, duel: DuelGame) -> Screen:
        wins = await self._service.run(playing.head_to_head, duel) if duel.status == "over" else {}
        return screens.table(duel, wins)

    async def _edit_table(self, duel: DuelGame, screen: Screen) -> bool:
        """False if the table is known to be gone."""
        table = self._of(duel).table
        if table and table.id == duel.message_id and await _edit(table, screen):
            return True
        if not duel.message_id:
            return False
        try:
            await channels.edit(self._client, duel.channel_id, duel.message_id, screen)
        except TROUBLE as error:
            log.info("Could not reach the table of duel %s (%s).", duel.id, describe(error))
            return not isinstance(error, discord.NotFound)
        return True

    async def _follow_table(self, reply: Reply, duel: DuelGame, posted: Posted | None) -> None:
        """Make the message just shown the one table, and retire any other."""
        reach, member = self._of(duel), reply.user_id
        if not posted:
            if reply.beaten and member not in reach.panels | reach.waiting:
                reach.elsewhere.add(member)
            return
        if posted.id != duel.message_id:
            channel_id = reply.interaction.channel_id or duel.channel_id
            moved = await self._service.run(playing.shown_at, duel, channel_id, posted.id)
            await self._edit_table(duel, screens.moved(moved))
        reach.table = reach.waiting[member] = posted

    async def _update_panels(self, duel: DuelGame, skip: int | None = None) -> None:
        if duel.status not in ("playing", "over"):
            return
        reach = self._of(duel)
        for member in duel.members.keys() - {skip}:
            screen = screens.panel(duel, member)
            if await _edit(reach.panels.get(member), screen):
                continue
            reach.panels.pop(member, None)
            if duel.status == "over" or member in reach.elsewhere:
                continue
            if (source := reach.waiting.pop(member, None)) and source.is_alive:
                with suppress(*TROUBLE):
                    reach.panels[member] = await source.whisper(screen)


async def _edit(posted: Posted | None, screen: Screen) -> bool:
    if posted and posted.is_alive:
        with suppress(*TROUBLE):
            await posted.edit(screen)
            return True
    return False
