"""Stored contests of every kind, and who has entered them."""

from collections.abc import Mapping

import sqlalchemy as sa

from bot.core.members import Member
from bot.core.store import owed, people, places
from bot.db.database import Row, Transaction, replacing, write
from bot.db.tables.places import guilds, members, players
from bot.db.tables.solitaires import LIVE_CONTEST, contests, entrants
from bot.features.contests.model import PARTY, Contest, ContestSnapshot, Entrant, Phase
from bot.features.solitaire import store as solitaires
from bot.features.solitaire.modes import mode_named

c, e = contests.c, entrants.c
_NIGHT = "night"  # How a game night's mode is stored.
_DEFENDER = members.alias("defender")
_SAVE_ENTRANT = replacing(entrants)
_SAVE = replacing(contests)
_IS_WANTED = c.id == sa.bindparam("contest")
_NEXT_REVISION = (
    contests.update().filter_by(id=sa.bindparam("contest")).values(revision=c.revision + 1)
)
_HOLD = sa.select(c.id).where(_IS_WANTED).with_for_update()
_ENTRANT = (
    e.user_id,
    e.is_away,
    e.joined_by,
    members.c.name,
    members.c.username,
    members.c.locale.label("member_locale"),
    people.is_ranked(c.guild_id, e.user_id).label("is_ranked"),
)
_GET = (
    sa.select(
        contests,
        places.LOCALE,
        _DEFENDER.c.name.label("defender_name"),
        people.is_ranked(c.guild_id, c.defender_id).label("is_defender_ranked"),
        *_ENTRANT,
        *people.PLAYER_COLUMNS,
    )
    .select_from(contests)
    .outerjoin(guilds, guilds.c.id == c.guild_id)
    .outerjoin(
        _DEFENDER, (_DEFENDER.c.guild_id == c.guild_id) & (_DEFENDER.c.user_id == c.defender_id)
    )
    .outerjoin(entrants, e.contest_id == c.id)
    .outerjoin(members, (members.c.guild_id == e.guild_id) & (members.c.user_id == e.user_id))
    .outerjoin(players, players.c.user_id == e.user_id)
    .where(_IS_WANTED)
    .order_by(e.joined_by)
    .with_for_update(of=contests)
)


def _read(tx: Transaction, row: Row) -> Contest:
    return Contest(
        id=row.id,
        mode=mode_named(tx, PARTY if row.mode == _NIGHT else row.mode),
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
        revision=row.revision,
        since=row.since,
        cut_at=row.cut_at,
        is_night=row.mode == _NIGHT,
        role_id=row.role_id,
        defender_id=row.defender_id,
        guest_id=row.guest_id,
        winner_id=row.winner_id,
        ended_at=row.ended_at,
        moved_to=row.moved_to,
    )


def hold(tx: Transaction, contest_id: int) -> None:
    """Hold a contest against other writers, from the next round trip on."""
    write(tx, _HOLD, {"contest": contest_id})


def get(tx: Transaction, contest_id: int) -> ContestSnapshot | None:
    """Load a contest whole, and hold it against other writers. Its games are not held."""
    # A statement that waits for a row still sees the other tables as they were before the wait.
    hold(tx, contest_id)
    rows = tx.execute(_GET, {"contest": contest_id}).all()
    if not rows:
        return None
    entered = {
        found.user_id: Entrant(
            Member(found.user_id, found.name, found.member_locale, found.username),
            people.read_player(found),
            found.is_away,
            found.joined_by,
            bool(found.is_ranked),
        )
        for found in rows
        if found.user_id is not None
    }
    row = rows[0]
    games = solitaires.of_contest(tx, contest_id)
    has_defender = row.defender_id and row.is_defender_ranked
    defender = Member(row.defender_id, row.defender_name) if has_defender else None
    return ContestSnapshot(_read(tx, row), entered, games, row.place_locale or row.locale, defender)


def peek(tx: Transaction, contest_id: int) -> Contest | None:
    """Read a contest's own row without holding it."""
    row = tx.execute(contests.select().where(c.id == contest_id)).first()
    return _read(tx, row) if row else None


def save(tx: Transaction, contest: Contest) -> None:
    """Store a contest that is new, or that this transaction holds."""
    values = {
        **vars(contest),
        "guild_id": contest.place_id,
        "mode": _NIGHT if contest.is_night else contest.mode.name,
        "phase": contest.phase.value,
    }
    write(tx, _SAVE, values)


def note_change(tx: Transaction, kind: str, contest_id: int, place_id: int, now: int) -> None:
    """Make a new revision of its message. It reads nothing, so it can travel with the commit."""
    write(tx, _NEXT_REVISION, {"contest": contest_id})
    owed.add(tx, kind, contest_id, place_id, now, urgent=True)


def give_time_back(mode: str, tx: Transaction, off_since: int, now: int) -> None:
    """A feature is back on, so its open contests get the time for which it was off."""
    rows = contests.update().where(c.mode == mode, LIVE_CONTEST)
    moved = rows.values(deadline=c.deadline + (now - off_since))
    for contest_id, place_id in tx.execute(moved.returning(c.id, c.guild_id)).all():
        note_change(tx, mode, contest_id, place_id, now)


def set_address(tx: Transaction, contest_id: int, channel_id: int, message_id: int) -> None:
    address = {"channel_id": channel_id, "message_id": message_id}
    write(tx, contests.update().where(c.id == contest_id), address)


def delete(tx: Transaction, contest_id: int) -> None:
    write(tx, contests.delete().where(c.id == contest_id))
    write(tx, entrants.delete().where(e.contest_id == contest_id))


def save_entrants(
    tx: Transaction, contest: Contest, before: Mapping[int, Entrant], after: Mapping[int, Entrant]
) -> None:
    """Store who has come, gone or changed."""
    for user_id in before.keys() - after.keys():
        write(tx, entrants.delete().filter_by(contest_id=contest.id, user_id=user_id))
    for user_id, entrant in after.items():
        if entrant != before.get(user_id):
            keys = {"contest_id": contest.id, "user_id": user_id, "guild_id": contest.place_id}
            write(
                tx,
                _SAVE_ENTRANT,
                keys | {"joined_by": entrant.joined_by, "is_away": entrant.is_away},
            )


def parties_in(tx: Transaction, channel_id: int, or_id: int) -> list[int]:
    """The ids of a channel's live parties, oldest first, and `or_id` if it is stored."""
    is_party = c.mode.in_((PARTY, _NIGHT))
    live = sa.select(c.id).where(c.channel_id == channel_id, LIVE_CONTEST, is_party)
    return sorted(tx.scalars(sa.union(live, sa.select(c.id).where(c.id == or_id))))


def last_night(tx: Transaction, place_id: int, *, played: bool = False) -> Contest | None:
    """A place's latest game night, or the latest at which cards were dealt."""
    query = contests.select().filter_by(guild_id=place_id, mode=_NIGHT).order_by(c.id.desc())
    row = tx.execute((query.where(c.round > 0) if played else query).limit(1)).first()
    return _read(tx, row) if row else None


def empty_nights(tx: Transaction, place_id: int, since: int, most: int) -> int:
    """How many of a place's latest `most` lobbies since then were shown, and drew too few."""
    players = sa.select(sa.func.count()).where(e.contest_id == c.id).scalar_subquery()
    has_ended = c.phase.in_([Phase.OVER.value, Phase.LAPSED.value])
    query = sa.select((c.round == 0) & (players < 2)).where(
        c.guild_id == place_id, c.mode == _NIGHT, has_ended, c.deadline > since
    )
    shown = query.where(c.message_id.is_not(None)).order_by(c.id.desc())
    return sum(tx.scalars(shown.limit(most)))


def last_night_winner(tx: Transaction, place_id: int) -> int | None:
    over = sa.select(c.winner_id).filter_by(guild_id=place_id, mode=_NIGHT, phase=Phase.OVER.value)
    return tx.scalars(over.order_by(c.id.desc()).limit(1)).first()


def live_nights(tx: Transaction, place_id: int) -> list[int]:
    query = sa.select(c.id).where(c.guild_id == place_id, c.mode == _NIGHT, LIVE_CONTEST)
    return list(tx.scalars(query.order_by(c.id)))


def all_live_nights(tx: Transaction) -> list[Contest]:
    query = contests.select().where(c.mode == _NIGHT, LIVE_CONTEST)
    return [_read(tx, row) for row in tx.execute(query)]


def live_of_member(tx: Transaction, user_id: int, mode: str) -> list[Contest]:
    """The contests of one mode that the member is in and that have not ended, oldest first."""
    query = contests.select().join(entrants, e.contest_id == c.id).where(e.user_id == user_id)
    live = [_read(tx, row) for row in tx.execute(query.where(LIVE_CONTEST).order_by(c.id))]
    return [contest for contest in live if contest.mode.name == mode]
