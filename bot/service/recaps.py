"""The daily recap. A claim runs out, so a recap that was not posted is claimed again."""

from dataclasses import replace
from datetime import date

from bot.model.calendar import DAY, month_of
from bot.model.places import Place, RecapProblem
from bot.model.rankings import PAGE, Entry, Ranking
from bot.model.recaps import Recap
from bot.service import standings
from bot.storage import places, rankings
from bot.storage.database import Transaction

CLAIM_SECONDS = 90  # Discord knows a repeated post by its nonce for a few minutes.
_AFTER_A_REFUSAL = 3600
_PODIUM = 3
_OLDEST = 3 * DAY  # After a longer outage, earlier recaps are no longer news.
_LISTED = range(1, PAGE + 1)


def due(tx: Transaction, now: int) -> list[int]:
    return [place.id for place in places.with_recap(tx) if _day_due(place, now)]


def _day_due(place: Place, now: int) -> date | None:
    if place.recap_channel_id is None or place.recap_day is None:
        return None
    closed = place.calendar.last_closed_day(now)
    if place.recap_retry_at is None:
        owed = place.recap_day + DAY
    elif place.recap_retry_at <= now:
        owed = place.recap_day
    else:
        return None
    return max(owed, closed - _OLDEST) if owed <= closed else None


def claim(tx: Transaction, place_id: int, now: int) -> Recap | None:
    """The next recap that is due, for one caller only. A day with nothing to say is passed over."""
    place = places.get(tx, place_id, hold=True)
    while place.recap_channel_id and (day := _day_due(place, now)):
        top = rankings.of_days(tx, place.id, day, day, _LISTED, None)
        podium = Ranking([entry for entry in top.entries if entry.rank <= _PODIUM], top.size)
        champions = _champions(tx, place, day)
        if podium.entries or champions:
            places.save(tx, replace(place, recap_day=day, recap_retry_at=now + CLAIM_SECONDS))
            par = rankings.pars_of_days(tx, place.id, day, day).get(day)
            locale = place.locale or "en"
            return Recap(place.id, place.recap_channel_id, locale, day, podium, par, champions)
        place = places.save(tx, replace(place, recap_day=day, recap_retry_at=None))
    return None


def _champions(tx: Transaction, place: Place, day: date) -> list[Entry]:
    if month_of(day + DAY) == month_of(day):
        return []
    top = standings.season_ranking(tx, place.id, month_of(day), _LISTED, None)
    return [entry for entry in top.entries if entry.rank == 1]


def note_posted(tx: Transaction, recap: Recap) -> None:
    place = places.get(tx, recap.place_id, hold=True)
    if place.recap_day == recap.day:
        places.save(tx, replace(place, recap_retry_at=None, recap_problem=None))


def note_refused(tx: Transaction, recap: Recap, problem: RecapProblem, now: int) -> None:
    place = places.get(tx, recap.place_id, hold=True)
    if place.recap_channel_id != recap.channel_id:
        return
    if problem is RecapProblem.CHANNEL_GONE:
        place = replace(place, recap_channel_id=None, recap_retry_at=None)
    else:
        place = replace(place, recap_retry_at=now + _AFTER_A_REFUSAL)
    places.save(tx, replace(place, recap_problem=problem))
