"""What the bot and its admins may do in a server."""

import discord
from discord import Permissions

from bot.core.problems import Problem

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


def may_give(member: discord.Member, role: discord.Role) -> bool:
    """Whether the member could give this role by hand."""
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
