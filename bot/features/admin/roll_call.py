"""Asking Discord whether members are still in a server. No event tells this bot when one leaves."""

from collections.abc import Iterable

from bot.chat import clock
from bot.chat.cog import Kit
from bot.chat.failures import UNKNOWN_MEMBER, Failure
from bot.features.admin import service


class RollCall:
    def __init__(self, kit: Kit) -> None:
        self._api, self._presence, self._service = kit.api, kit.presence, kit.service

    async def ask_for(self, place_id: int, user_ids: Iterable[int]) -> None:
        """Unrank those whom Discord calls unknown. Raises `Failure` if it should be asked again."""
        if (server := self._presence.server(place_id)) is None:
            return
        for user_id in user_ids:
            try:
                await self._api.member(server, user_id)
            except Failure as failure:
                if failure.is_temporary:
                    raise
                if failure.code == UNKNOWN_MEMBER:
                    await self._service.run_behind(
                        service.note_departure, place_id, user_id, clock.now()
                    )
                    self._service.visitors.clear()  # So that their next visit is noticed.
