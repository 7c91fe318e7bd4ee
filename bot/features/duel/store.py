"""Stored invitations and duels."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.core.members import Member
from bot.core.store import places
from bot.db.database import Row, Transaction, write
from bot.db.tables.columns import listed, numbers
from bot.db.tables.duels import LIVE_DUEL, duels
from bot.db.tables.live import owed
from bot.db.tables.places import guilds, members, players
from bot.features.duel.matches import Move
from bot.features.duel.model import DUEL, NOBODY, DuelGame, DuelSnapshot, DuelStatus
from bot.features.duel.rule_sets import RULE_SETS, Terms, rule_set_named

c = duels.c
_first, _second = members.alias("first"), members.alias("second")


def _wants_text(player: sa.ColumnElement[int]) -> sa.ScalarSelect[bool]:
    return sa.select(players.c.as_text).where(players.c.user_id == player).scalar_subquery()


# Built once, because every move runs them.
_GET = (
    sa.select(
        duels,
        _first.c.name.label("name1"),
        _first.c.username.label("username1"),
        _second.c.username.label("username2"),
        _first.c.locale.label("locale1"),
        _second.c.name.label("name2"),
        _second.c.locale.label("locale2"),
        _wants_text(c.player1).label("as_text1"),
        _wants_text(c.player2).label("as_text2"),
        places.LOCALE,
    )
    .select_from(duels)
    .outerjoin(_first, (_first.c.guild_id == c.guild_id) & (_first.c.user_id == c.player1))
    .outerjoin(_second, (_second.c.guild_id == c.guild_id) & (_second.c.user_id == c.player2))
    .outerjoin(guilds, guilds.c.id == c.guild_id)
    .where(c.id == sa.bindparam("duel"))
    .with_for_update(of=duels)
)
_OWED_IDS = sa.select(owed.c.subject).where(owed.c.kind == DUEL)
_UPDATE = duels.update().where(c.id == sa.bindparam("duel"))


def _read(row: Row) -> DuelGame:
    return DuelGame(
        id=row.id,
        place_id=row.guild_id,
        channel_id=row.channel_id,
        player1=row.player1,
        player2=row.player2,
        rule_set=rule_set_named(row.rules) or RULE_SETS[0],
        deadline=row.deadline,
        status=DuelStatus(row.status),
        locale=row.locale,
        message_id=row.message_id,
        dealer_seat=row.dealer_seat,
        draws=numbers(row.draws),
        actions=tuple(map(Move, row.actions.split())),
        forfeited_by=row.forfeited_by,
        resigned=row.resigned,
        winner=row.winner,
        rematch_by=row.rematch_by,
        rematch_id=row.rematch_id,
        revision=row.revision,
        series_id=row.series_id,
        is_reminded=row.is_reminded,
        first_to=row.first_to,
        declined_by=row.declined_by,
        seat_to_call=row.seat_to_call,
        ended_at=row.ended_at,
        is_first_win=row.is_first_win,
        changes_of_terms=row.changes_of_terms,
        run=row.run,
        run_seat=row.run_seat,
        ended_run=row.ended_run,
    )


def _changeable(duel: DuelGame) -> dict[str, object]:
    is_over = duel.status is DuelStatus.OVER
    return {
        "rules": duel.rule_set.name,
        "first_to": duel.first_to,
        "hands_won1": duel.match.won(1) if is_over else 0,
        "hands_won2": duel.match.won(2) if is_over else 0,
        "player1": duel.player1,
        "player2": duel.player2,
        "channel_id": duel.channel_id,
        "message_id": duel.message_id,
        "deadline": duel.deadline,
        "status": duel.status.value,
        "draws": listed(duel.draws),
        "actions": listed(duel.actions),
        "forfeited_by": duel.forfeited_by,
        "resigned": duel.resigned,
        "winner": duel.winner,
        "rematch_by": duel.rematch_by,
        "rematch_id": duel.rematch_id,
        "revision": duel.revision,
        "is_reminded": duel.is_reminded,
        "declined_by": duel.declined_by,
        "seat_to_call": duel.seat_to_call,
        "ended_at": duel.ended_at,
        "is_first_win": duel.is_first_win,
        "changes_of_terms": duel.changes_of_terms,
        "run": duel.run,
        "run_seat": duel.run_seat,
        "ended_run": duel.ended_run,
    }


def get(tx: Transaction, duel_id: int) -> DuelSnapshot | None:
    """Load a duel and hold it against other writers until the transaction ends."""
    row = tx.execute(_GET, {"duel": duel_id}).first()
    if row is None or rule_set_named(row.rules) is None:  # Its house rule may have been removed.
        return None
    people = {1: Member(row.player1, row.name1, row.locale1, row.username1)}
    if row.player2 is not None:
        people[2] = Member(row.player2, row.name2, row.locale2, row.username2)
    text_seats = frozenset(seat for seat, on in ((1, row.as_text1), (2, row.as_text2)) if on)
    duel, locale = _read(row), row.place_locale or row.locale or "en"
    if duel.status is not DuelStatus.OVER:
        return DuelSnapshot(duel, people, locale, text_seats)
    return DuelSnapshot(duel, people, locale, text_seats, head_to_head(tx, duel))


def default_terms(tx: Transaction, place_id: int) -> Terms:
    """A place's terms for a duel that names none."""
    row = places.row_of(tx, place_id)
    return Terms(rule_set_named(row.duel_rules) or RULE_SETS[0], row.first_to) if row else Terms()


def save_default_terms(tx: Transaction, place_id: int, terms: Terms) -> None:
    places.change(tx, place_id, duel_rules=terms.rule_set.name, first_to=terms.first_to)


def peek(tx: Transaction, duel_id: int) -> DuelGame | None:
    """Read a duel without holding it."""
    return next(iter(_where(tx, c.id == duel_id)), None)


def last_rematch(tx: Transaction, duel_id: int) -> int:
    """The id at the end of a duel's chain of rematches, in one query however long that is."""
    chain = sa.select(c.id, c.rematch_id).where(c.id == duel_id).cte("chain", recursive=True)
    chain = chain.union_all(sa.select(c.id, c.rematch_id).join(chain, c.id == chain.c.rematch_id))
    return tx.scalar(sa.select(chain.c.id).where(chain.c.rematch_id.is_(None))) or 0


def add(tx: Transaction, duel: DuelGame) -> None:
    fixed = {
        "id": duel.id,
        "guild_id": duel.place_id,
        "dealer_seat": duel.dealer_seat,
        "locale": duel.locale,
        "series_id": duel.series_id,
    }
    write(tx, duels.insert(), fixed | _changeable(duel))


def save(tx: Transaction, duel: DuelGame) -> None:
    """Store a duel that this transaction holds."""
    write(tx, _UPDATE, {"duel": duel.id, **_changeable(duel)})


def set_address(tx: Transaction, duel_id: int, channel_id: int, message_id: int) -> None:
    write(tx, _UPDATE, {"duel": duel_id, "channel_id": channel_id, "message_id": message_id})


def delete(tx: Transaction, duel_id: int) -> None:
    write(tx, duels.delete().where(c.id == duel_id))


def involving(user_ids: Collection[int]) -> sa.ColumnElement[bool]:
    return c.player1.in_(user_ids) | c.player2.in_(user_ids)


def _where(tx: Transaction, *conditions: sa.ColumnElement[bool] | sa.TextClause) -> list[DuelGame]:
    return [_read(row) for row in tx.execute(duels.select().where(*conditions).order_by(c.id))]


def live(tx: Transaction, place_id: int, user_ids: Collection[int]) -> list[DuelGame]:
    """These members' open invitations and duels in play."""
    return _where(tx, LIVE_DUEL, c.guild_id == place_id, involving(user_ids))


def unfinished_anywhere(tx: Transaction, user_id: int) -> list[DuelGame]:
    """The member's duels that wait for an answer, a move or a rematch, or to be shown."""
    is_owed = c.id.in_(_OWED_IDS) & c.rematch_id.is_(None)
    return _where(tx, involving([user_id]), sa.or_(LIVE_DUEL, is_owed))


def drop_abandoned(tx: Transaction, now: int) -> None:
    """Delete those whose messages have been told that a player was forgotten."""
    was_abandoned = (c.player1 == NOBODY) | (c.player2 == NOBODY)
    write(tx, duels.delete().where(was_abandoned, c.id.not_in(_OWED_IDS)))


def recent_invitations(tx: Transaction, like: DuelGame, now: int) -> list[DuelGame]:
    """Other unplayed invitations between the same two that are, or would still be, open."""
    pair = (c.player1 == like.player1, c.guild_id == like.place_id, c.player2 == like.player2)
    unplayed = (DuelStatus.INVITED, DuelStatus.DECLINED, DuelStatus.WITHDRAWN)
    is_unplayed = c.status.in_([status.value for status in unplayed])
    return _where(tx, *pair, is_unplayed, c.deadline > now, c.id != like.id)


def head_to_head(tx: Transaction, duel: DuelGame) -> dict[int | None, int]:
    """The pair's finished duels in this place, counted by winner; None counts draws."""
    seatings = [
        sa.select(c.winner).filter_by(
            player1=first, guild_id=duel.place_id, player2=second, status=DuelStatus.OVER.value
        )
        for first, second in ((duel.player1, duel.player2), (duel.player2, duel.player1))
    ]
    winner = sa.union_all(*seatings).subquery().c.winner
    rows = tx.execute(sa.select(winner, sa.func.count()).group_by(winner))
    return dict(rows.all())
