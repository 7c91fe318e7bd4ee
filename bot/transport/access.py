"""Permissions, roles and channels as plain values, read from Discord's partial JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

import discord

from bot.transport.components import Json

_THREADS = (10, 11, 12)
_EVERYTHING = discord.Permissions.all().value


@dataclass(frozen=True, slots=True)
class Role:
    id: int
    position: int = 0
    permissions: int = 0
    is_mentionable: bool = False
    is_managed: bool = False  # It belongs to a bot, to boosters or to a link, and cannot be given.

    @classmethod
    def read(cls, data: Json) -> Self:
        return cls(
            id=int(data["id"]),
            position=data.get("position") or 0,
            permissions=int(data.get("permissions") or 0),
            is_mentionable=bool(data.get("mentionable")),
            is_managed=bool(data.get("managed")),
        )


@dataclass(frozen=True, slots=True)
class Channel:
    is_thread: bool = False
    is_locked: bool = False
    parent_id: int | None = None

    @classmethod
    def read(cls, data: Json) -> Self:
        thread = data.get("thread_metadata") or {}
        return cls(
            is_thread=data.get("type") in _THREADS or bool(thread),
            is_locked=bool(thread.get("locked")),
            parent_id=int(data["parent_id"]) if data.get("parent_id") else None,
        )


@dataclass(frozen=True, slots=True)
class Access:
    """What the member and the bot may do where an interaction came from, and what it named."""

    permissions: int = 0
    role_ids: frozenset[int] = frozenset()
    app_permissions: int = _EVERYTHING
    is_in_thread: bool = False
    roles: Mapping[int, Role] = field(default_factory=dict)  # Those in its options, by id.

    @classmethod
    def read(cls, interaction: Json) -> Self:
        member = interaction.get("member") or {}
        return cls(
            permissions=int(member.get("permissions") or 0),
            role_ids=frozenset(map(int, member.get("roles") or ())),
            app_permissions=int(interaction.get("app_permissions") or 0),
            is_in_thread=Channel.read(interaction.get("channel") or {}).is_thread,
            roles={int(r["id"]): Role.read(r) for r in resolved(interaction, "roles")},
        )


def resolved(interaction: Json, kind: str) -> list[Json]:
    """The users, members or roles that an interaction's options name, each with an id."""
    everything = (interaction.get("data") or {}).get("resolved") or {}
    return [(item or {}) | {"id": key} for key, item in (everything.get(kind) or {}).items()]
