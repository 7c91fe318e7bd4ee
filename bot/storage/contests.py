"""Stored parties and challenges, and who has entered them."""

from collections.abc import Collection
from dataclasses import replace

import sqlalchemy as sa

from bot.model.clocks import Clock, Timed
from bot.model.contests import Contest, ContestSnapshot, Entrant, Phase
from bot.model.people import Member
from bot.model.solitaires import Mode
from bot.storage import clocks, people, places, solitaires
from bot.storage.database import Row, Transaction, replacing, write
from bot.storage.tables.live import clocks as clock_rows
from bot.storage.tables.places import guilds, members, players
from bot.storage.tables.solitaires import contests, entrants
from bot.visit import Visit

c, e = contests.c, entrants.c
_SAVE = replacing(contests)
_IS_WANTED = c.id == sa.bindparam("contest")
_HOLD = sa.select(c.id).where(_IS_WANTED).with_for_update()
_ENTRANT = (e.user_id, e.is_away, members.c.name, members.c.locale.label("member_locale"))
_GET = (
    sa.select(contests, places.LOCALE, clock_rows.c.ticked_at, *_ENTRANT, *people.PLAYER_COLUMNS)
    .select_from(contests)
    .outerjoin(guilds, guilds.c.id == c.guild_id)
    .outerjoin(clock_rows, clock_rows.c.game_id == c.id)
    .outerjoin(entrants, e.contest_id == c.id)
    .outerjoin(members, (members.c.guild_id == e.guild_id) & (members.c.user_id == e.user_id))
    .outerjoin(players, players.c.user_id == e.user_id)
    .where(_IS_WANTED)
    .order_by(e.joined_by)
    .with_for_update(of=contests)
)


def _read(row: Row) -> Contest:
    return Contest(
        id=row.id,
        mode=Mode(row.mode),
        place_id=row.guild_id,
        channel_id=row.channel_id,
        host_id=row.host_id,
        locale=row.locale,
        deadline=row.deadline,
        phase=Phase(row.phase),
        rounds=row.rounds,
        minutes=row.minutes,
        round=row.round,
        deck=row.deck,
        message_id=row.message_id,
        next_id=row.next_id,
        revision=row.revision,
    )


def get(tx: Transaction, contest_id: int) -> ContestSnapshot | None:
    """Load a contest whole, and hold it against other writers. Its games are not held."""
    # A statement that waits for a row still sees the other tables as they were before the wait.
    write(tx, _HOLD, {"contest": contest_id})
    rows = tx.execute(_GET, {"contest": contest_id}).all()
    if not rows:
        return None
    entered = {
        found.user_id: Entrant(
            Member(found.user_id, found.name, found.member_locale),
            people.read_player(found),
            found.is_away,
        )
        for found in rows
        if found.user_id is not None
    }
    row = rows[0]
    games = solitaires.of_contest(tx, contest_id)
    contest = replace(_read(row), ticked_at=row.ticked_at)
    return ContestSnapshot(contest, entered, games, row.place_locale or row.locale)


def save(tx: Transaction, contest: Contest, now: int) -> Contest:
    """Store the next revision of a contest that is new, or that this transaction holds."""
    contest = replace(contest, revision=contest.revision + 1)
    values = {
        **dict.fromkeys(c.keys()),
        **vars(contest),
        "guild_id": contest.place_id,
        "mode": contest.mode.value,
        "phase": contest.phase.value,
    }
    write(tx, _SAVE, values)
    is_live = not contest.phase.has_ended
    is_party = contest.mode is Mode.PARTY
    clock = Clock(
        game_id=contest.id,
        kind=Timed.PARTY if is_party else Timed.CHALLENGE,
        place_id=contest.place_id,
        revision=contest.revision,
        deadline=contest.deadline if is_live else None,
        ticked_at=now if is_live and is_party else None,
    )
    clocks.reset(tx, clock)
    return replace(contest, ticked_at=clock.ticked_at)


def move_message(tx: Transaction, contest: Contest, channel_id: int, message_id: int) -> Contest:
    address = {"channel_id": channel_id, "message_id": message_id}
    write(tx, contests.update().where(c.id == contest.id), address)
    return replace(contest, channel_id=channel_id, message_id=message_id)


def delete(tx: Transaction, contest_id: int) -> None:
    write(tx, contests.delete().where(c.id == contest_id))
    write(tx, entrants.delete().where(e.contest_id == contest_id))
    clocks.remove(tx, contest_id)


def enter(tx: Transaction, contest: Contest, visit: Visit) -> None:
    row = (contest.id, visit.user_id, contest.place_id, visit.request_id, False)
    write(tx, entrants.insert().values(row))


def withdraw(tx: Transaction, contest_id: int, user_id: int) -> None:
    write(tx, entrants.delete().filter_by(contest_id=contest_id, user_id=user_id))


def mark_away(tx: Transaction, contest_id: int, user_ids: Collection[int]) -> None:
    """These entrants are away, and the others are not."""
    everyone = entrants.update().where(e.contest_id == contest_id)
    write(tx, everyone.values(is_away=e.user_id.in_(user_ids)))


def mark_present(tx: Transaction, contest_id: int, user_id: int) -> None:
    entrant = entrants.update().filter_by(contest_id=contest_id, user_id=user_id)
    write(tx, entrant.values(is_away=False))


def live_of_member(tx: Transaction, user_id: int) -> list[Contest]:
    """The contests that the member is in and that have not ended, oldest first."""
    ended = (Phase.OVER.value, Phase.LAPSED.value)
    query = contests.select().join(entrants, e.contest_id == c.id).where(e.user_id == user_id)
    return [_read(row) for row in tx.execute(query.where(c.phase.not_in(ended)).order_by(c.id))]
