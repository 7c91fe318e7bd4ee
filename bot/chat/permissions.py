"""What the bot and its admins may do in a server."""

import discord
from discord import Permissions

from bot.chat.api import Api
from bot.chat.context import Context
from bot.chat.failures import Failure
from bot.chat.presence import PERMISSIONS, Presence
from bot.core.denials import Denial, Denied
from bot.core.problems import Problem

Server = discord.Guild  # For the features, which do not import discord.py.
# A list of what is harmless stays safe when Discord adds a permission. One of powers would not.
_HARMLESS = Permissions(
    view_channel=True,
    read_message_history=True,
    send_messages=True,
    send_messages_in_threads=True,
    send_voice_messages=True,
    send_polls=True,
    create_public_threads=True,
    add_reactions=True,
    embed_links=True,
    attach_files=True,
    external_emojis=True,
    external_stickers=True,
    use_application_commands=True,
    change_nickname=True,
    connect=True,
    speak=True,
    request_to_speak=True,
    stream=True,
    use_voice_activation=True,
    use_soundboard=True,
    use_external_sounds=True,
    use_embedded_activities=True,
)


def problem_giving(server: discord.Guild, role_id: int) -> Problem | None:
    """Why the bot cannot or will not give this role."""
    role = server.get_role(role_id)
    if role is None:
        return Problem.ROLE_GONE
    if _adds(role) & ~_HARMLESS.value:
        return Problem.ROLE_HAS_POWERS
    if not server.me.guild_permissions.manage_roles:
        return Problem.CANNOT_MANAGE_ROLES
    return None if role.is_assignable() else Problem.ROLE_TOO_HIGH


def hidden_channels(server: discord.Guild) -> int:
    """How many channels the bot cannot view. Discord does not say what a role may do in those."""
    return sum(not channel.permissions_for(server.me).view_channel for channel in server.channels)


def may_give(member: discord.Member | discord.User, role: discord.Role) -> bool:
    """Whether the member could give this role by hand."""
    if not isinstance(member, discord.Member):
        return False
    if member.id == role.guild.owner_id:
        return True
    return member.guild_permissions.manage_roles and member.top_role > role


def _adds(role: discord.Role) -> int:
    """The permissions that a role gives beyond everyone's, in the server or in any channel."""
    everyone = role.guild.default_role
    added = role.permissions.value & ~everyone.permissions.value
    for channel in role.guild.channels:
        allowed, _ = channel.overwrites_for(role).pair()
        added |= allowed.value & ~channel.permissions_for(everyone).value
    return added


async def problem_posting(
    api: Api,
    context: Context | None,
    server: discord.Guild,
    channel_id: int,
    role_id: int | None = None,
) -> Problem | None:
    """Why the bot cannot post in a channel, or ping a role there."""
    try:
        channel = await api.channel(server, channel_id)
    except Failure as failure:
        if failure.is_temporary:
            raise
        return Problem.with_channel(failure.is_gone)
    is_thread = isinstance(channel, discord.Thread)
    if context and channel_id == context.visit.channel_id:
        may = context.interaction.app_permissions
    elif isinstance(channel, discord.Thread) and channel.parent is None:
        return Problem.NOT_ALLOWED
    else:
        may = channel.permissions_for(server.me)
    may_send = may.send_messages_in_threads if is_thread else may.send_messages
    is_locked = isinstance(channel, discord.Thread) and channel.locked
    if not (may.view_channel and may_send) or (is_locked and not may.manage_threads):
        return Problem.NOT_ALLOWED
    if role_id is None:
        return None
    role = server.get_role(role_id)
    if role is None:
        return Problem.ROLE_GONE
    return None if role.mentionable or may.mention_everyone else Problem.CANNOT_PING


def invite_link(bot_id: int, server_id: int, *, for_roles: bool = False) -> str:
    """Adds the bot to this server, or if it is there already, grants these permissions."""
    wanted = PERMISSIONS | discord.Permissions(manage_roles=for_roles)
    return discord.utils.oauth_url(bot_id, permissions=wanted, guild=discord.Object(server_id))


def server_of(context: Context, presence: Presence) -> discord.Guild | None:
    """The server, if the bot is a member. Raises `Denied` while the server has an outage."""
    server = presence.server(context.visit.place_id) if context.visit.has_bot else None
    if server and server.unavailable:
        raise Denied(Denial.CANNOT_CHECK)
    return server
