"""Reaching a channel with the bot's own permissions, when there is no interaction to answer."""

import discord

from bot.ui.delivery import deliver
from bot.ui.screen import Screen


async def send(client: discord.Client, channel_id: int, screen: Screen) -> discord.Message:
    channel = client.get_partial_messageable(channel_id)
    return await deliver(screen, lambda view, files: channel.send(view=view, files=files), True)


async def edit(client: discord.Client, channel_id: int, message_id: int, screen: Screen) -> None:
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    await deliver(screen, lambda view, files: message.edit(view=view, attachments=files), True)
