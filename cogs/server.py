"""Discord's rules for what the bot and a member may do in a server."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from discord import Permissions

from bot.model.problems import Problem
from bot.transport.access import Role
from bot.transport.components import Json

_POWERS = Permissions.elevated() | Permissions(
    view_audit_log=True,
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)


@dataclass(frozen=True)
class Server:
    """A server's roles as they are now. The role with the server's own id is @everyone."""

    id: int
    owner_id: int
    roles: Mapping[int, Role]
    bot_id: int
    bot_role_ids: Set[int]

    @staticmethod
    def read(server: Json, bot_id: int, bot_member: Json) -> "Server":
        roles = {role.id: role for role in map(Role.read, server["roles"])}
        held = {int(role_id) for role_id in bot_member["roles"]}
        return Server(int(server["id"]), int(server["owner_id"]), roles, bot_id, held)

    def may_give(self, user_id: int, role_ids: Set[int], role: Role) -> bool:
        """Whether a member with these roles could give that one by hand."""
        if user_id == self.owner_id:
            return True
        return self._permissions(role_ids).manage_roles and self._outranks(role_ids, role)

    def problem_giving(self, role_id: int) -> Problem | None:
        """Why the bot cannot or will not give this role."""
        role = self.roles.get(role_id)
        if role is None:
            return Problem.ROLE_GONE
        if role.permissions & _POWERS.value & ~self.roles[self.id].permissions:
            return Problem.ROLE_HAS_POWERS
        if not self._permissions(self.bot_role_ids).manage_roles:
            return Problem.CANNOT_MANAGE_ROLES
        return None if self._outranks(self.bot_role_ids, role) else Problem.ROLE_TOO_HIGH

    def bot_permissions(self, overwrites: Sequence[Json]) -> Permissions:
        """In a channel, whose overwrites apply for @everyone, then roles, then the member."""
        permissions = self._permissions(self.bot_role_ids)
        if permissions.administrator:
            return permissions
        for targets in {self.id}, self.bot_role_ids, {self.bot_id}:
            allow = deny = 0
            for overwrite in overwrites:
                if int(overwrite["id"]) in targets:
                    allow, deny = allow | int(overwrite["allow"]), deny | int(overwrite["deny"])
            permissions.handle_overwrite(allow, deny)
        return permissions

    def _permissions(self, role_ids: Set[int]) -> Permissions:
        permissions = Permissions.none()
        for role in self._roles_of(role_ids):
            permissions.value |= role.permissions
        return Permissions.all() if permissions.administrator else permissions

    def _outranks(self, role_ids: Set[int], role: Role) -> bool:
        """Of two roles with one position, the older is the higher."""
        held = self._roles_of(role_ids)
        return any((own.position, -own.id) > (role.position, -role.id) for own in held)

    def _roles_of(self, role_ids: Set[int]) -> list[Role]:
        return [role for role in self.roles.values() if role.id == self.id or role.id in role_ids]
