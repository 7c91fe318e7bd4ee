"""What every table is declared with."""

import sqlalchemy as sa

metadata = sa.MetaData()
# SQLite makes a primary key the row's own address only if it is spelt INTEGER.
Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def partial_index(name: str, *columns: str, where: sa.TextClause, unique: bool = False) -> sa.Index:
    """A query uses it only if it repeats the condition word for word."""
    return sa.Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


def flag(name: str, default: bool = False) -> sa.Column[bool]:
    return sa.Column(
        name, sa.Boolean, nullable=False, server_default=sa.true() if default else sa.false()
    )


def mention(name: str) -> sa.Column[int]:
    """A member's id in a row that is not theirs. Erasing the member empties it."""
    return sa.Column(name, Id, info={"is_mention": True})


def count(name: str, default: int = 0) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False, server_default=str(default))


def numbers(text: str) -> tuple[int, ...]:
    """Read a column that lists numbers."""
    return tuple(map(int, text.split()))


def listed(values: tuple[object, ...]) -> str:
    return " ".join(map(str, values))
