"""A server's settings and its daily recap."""

from dataclasses import dataclass
from datetime import date

from bot.service.daily import DAY
from bot.storage import guilds, records, solitaires
from bot.storage.database import Transaction
from bot.storage.guilds import Guild

RECAP_DELAY = 10 * 60  # After midnight, so that a game begun at 23:59 can make the podium.
_PODIUM, _MOST_LISTED = 3, 10


@dataclass(frozen=True)
class Recap:
    day: date
    podium: list[records.Entry]
    par: int | None


def configure(
    tx: Transaction,
    guild_id: int,
    now: int,
    *,
    timezone: str | None = None,
    recap_channel_id: int | None = None,
    recap_off: bool = False,
) -> Guild:
    """Change what is given and return the settings."""
    if timezone:
        guilds.update(tx, guild_id, timezone=timezone)
    if recap_off:
        guilds.update(tx, guild_id, recap_channel_id=None)
    elif recap_channel_id:
        guild = guilds.get(tx, guild_id)
        passed = max(guild.day_at(now) - DAY, guild.recap_day or date.min)
        guilds.update(tx, guild_id, recap_channel_id=recap_channel_id, recap_day=passed)
    return guilds.get(tx, guild_id)


def due_a_recap(tx: Transaction, now: int) -> list[Guild]:
    return [g for g in guilds.with_recap(tx) if g.recap_day and g.recap_day < _day_due(g, now)]


def claim_recap(tx: Transaction, guild: Guild, now: int) -> Recap | None:
    """Yesterday's recap, for one caller only, and only if anyone finished."""
    day = _day_due(guild, now)
    if not guilds.claim_recap(tx, guild.id, day):
        return None
    top = records.ranked(tx, records.daily_points(guild.id, day, day), range(1, _MOST_LISTED + 1))
    podium = [entry for entry in top if entry.rank <= _PODIUM]
    return Recap(day, podium, solitaires.par_of_day(tx, guild.id, day)) if podium else None


def _day_due(guild: Guild, now: int) -> date:
    return guild.day_at(now - RECAP_DELAY) - DAY
