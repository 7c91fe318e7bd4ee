"""Whether the bot can do what a server's admins want of it."""

from contextlib import suppress
from dataclasses import replace

from bot.chat import permissions
from bot.chat.cog import Kit
from bot.chat.context import Context
from bot.chat.failures import Failure
from bot.core.denials import Denial, Denied
from bot.core.games import Kind
from bot.core.problems import Problem
from bot.features.admin.model import AdminDenial, SettingsSnapshot, Trouble
from bot.features.contests.night.model import Night


class Checks:
    def __init__(self, kit: Kit) -> None:
        self._api, self._presence = kit.api, kit.presence

    def link(self, server_id: int, *, for_roles: bool = False) -> str:
        return permissions.invite_link(self._presence.bot_id, server_id, for_roles=for_roles)

    async def new_night(self, context: Context, night: Night) -> Problem | None:
        """What would stop this game night. The bot pings no role that its admin could not."""
        if night.role_id == night.place_id:
            raise Denied(AdminDenial.EVERYONE_IS_NOT_PINGED)
        server = permissions.server_of(context, self._presence)
        if server is None:
            return Problem.NO_BOT
        role, may = server.get_role(night.role_id or 0), context.interaction.permissions
        if role and not (role.mentionable or may.mention_everyone or may.administrator):
            return Problem.CANNOT_PING
        try:
            return await permissions.problem_posting(
                self._api, context, server, night.channel_id, night.role_id
            )
        except Failure:
            raise Denied(Denial.CANNOT_CHECK) from None

    def new_champion_role(self, context: Context, role_id: int) -> Problem | None:
        """What would stop the bot from giving this role, which its admin must be able to give."""
        server, admin = permissions.server_of(context, self._presence), context.interaction.user
        if server is None:
            return Problem.NO_BOT
        role = server.get_role(role_id)
        if role and (role.managed or role.is_default()):
            raise Denied(AdminDenial.ROLE_CANNOT_BE_GIVEN)
        if role and not permissions.may_give(admin, role):
            raise Denied(AdminDenial.YOU_CANNOT_GIVE_ROLE)
        return permissions.problem_giving(server, role_id)

    async def trouble(self, context: Context, found: SettingsSnapshot) -> Trouble:
        """What is wrong now, or if Discord shows nothing wrong, what went wrong last."""
        place, night, role_id = found.place, found.night, found.champion_role_id
        failing = {debt.kind for debt in found.failing}
        trouble = Trouble(
            recap=Problem.POST_REFUSED if Kind.RECAP in failing else place.recap_problem,
            champion_role=Problem.ROLE_REFUSED if Kind.ROLE in failing else None,
            invite_link=self.link(place.id),
            roles_link=self.link(place.id, for_roles=True),
        )
        server = permissions.server_of(context, self._presence)
        if server is None:
            return replace(
                trouble,
                recap=Problem.NO_BOT if place.recap_channel_id else trouble.recap,
                night=Problem.NO_BOT if night else None,
                champion_role=Problem.NO_BOT if role_id else None,
            )
        with suppress(Failure):
            if place.recap_channel_id:
                problem = await permissions.problem_posting(
                    self._api, context, server, place.recap_channel_id
                )
                trouble = replace(trouble, recap=problem or trouble.recap)
            if night:
                problem = await permissions.problem_posting(
                    self._api, context, server, night.channel_id, night.role_id
                )
                trouble = replace(trouble, night=problem)
        if role_id:
            problem = permissions.problem_giving(server, role_id)
            trouble = replace(trouble, champion_role=problem or trouble.champion_role)
        return trouble
