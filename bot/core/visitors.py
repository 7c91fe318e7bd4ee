"""Noting members' names and places' use, without a write for every press."""

from bot.core.store import people, places
from bot.core.visit import BOT_DM, Visit
from bot.db.database import Transaction

_SECONDS, _MOST = 600, 5000


class Visitors:
    """Who was stored in the last ten minutes, and as what."""

    def __init__(self) -> None:
        self._stored: dict[tuple[int, int], int] = {}

    def is_news(self, visit: Visit) -> bool:
        return self._stored.get((visit.place_id, visit.user_id)) != _summary(visit)

    def store(self, tx: Transaction, *visits: Visit) -> None:
        """To avoid deadlocks, write the members in order of id, and then their place."""
        for visit in sorted(visits, key=lambda visit: visit.user_id):
            people.note(tx, visit.place_id, visit.user_id, visit.name, visit.locale, visit.username)
        if visits and visits[0].place_id != BOT_DM:
            places.note_use(tx, visits[0])

    def remember(self, visit: Visit) -> None:
        if len(self._stored) >= _MOST:
            self.clear()
        self._stored[visit.place_id, visit.user_id] = _summary(visit)

    def clear(self) -> None:
        """Call after erasing anything, so that whoever comes back is stored again."""
        self._stored.clear()


def _summary(visit: Visit) -> int:
    period = (visit.now + visit.user_id) // _SECONDS  # The id spreads the renewals out.
    return hash(
        (visit.name, visit.username, visit.locale, visit.server_locale, visit.has_bot, period)
    )
