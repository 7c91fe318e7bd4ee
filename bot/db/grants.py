"""Who may use our tables in PostgreSQL."""

import sqlalchemy as sa

from bot.db.database import Transaction, Unavailable
from bot.db.refusals import BadDatabase
from bot.db.tables.columns import metadata

# Supabase grants every new table to the roles of its web API, whose key is public. A role that
# somebody else logs in with keeps its grants: it may be how the bot or a backup connects.
_OPENINGS = sa.text("""
    SELECT DISTINCT t.oid::regclass::text, coalesce(quote_ident(grantee.rolname), 'PUBLIC')
    FROM pg_class t
    CROSS JOIN aclexplode(t.relacl) entry
    LEFT JOIN pg_roles grantee ON grantee.oid = entry.grantee
    WHERE t.relname = ANY(:tables) AND pg_table_is_visible(t.oid)
      AND pg_get_userbyid(t.relowner) = current_user AND entry.grantee <> t.relowner
      AND (grantee.rolname IN ('anon', 'anonymous', 'authenticated', 'service_role')
           OR NOT EXISTS (SELECT FROM pg_roles person
                          WHERE person.rolcanlogin AND NOT person.rolsuper
                            AND person.oid <> t.relowner
                            AND pg_has_role(person.oid, grantee.oid, 'USAGE')))
""")
_DENIED = sa.text("""
    SELECT t.relname FROM pg_class t, unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) need
    WHERE t.relname = ANY(:tables) AND pg_table_is_visible(t.oid)
      AND NOT has_table_privilege(t.oid, need)
""")


def openings(tx: Transaction) -> list[tuple[str, str]]:
    """Each table and role, quoted for SQL, whose grant `close` would take away."""
    if tx.dialect.name != "postgresql":
        return []
    found = tx.execute(_OPENINGS, {"tables": [*metadata.tables, "alembic_version"]})
    return [(table, role) for table, role in found]


def close(tx: Transaction) -> None:
    """Take back the grants that would let strangers read the decks."""
    for table, role in openings(tx):
        statement = f"REVOKE ALL ON {table} FROM {role} CASCADE"
        tx.execute(sa.text(statement.replace(":", r"\:")))


def check_writable(tx: Transaction, *, creating: bool) -> None:
    """Refuse a server or a role that could not save a game. Nothing is changed."""
    if tx.dialect.name != "postgresql":
        return
    if tx.scalar(sa.text("SELECT current_setting('transaction_read_only')")) == "on":
        raise Unavailable("it is read-only, as a replica or a database over its quota is")
    if table := tx.scalar(_DENIED, {"tables": list(metadata.tables)}):
        raise BadDatabase(
            f"This user may not read and write the table {table}. "
            "Connect as its owner, or grant SELECT, INSERT, UPDATE and DELETE on the bot's tables."
        )
    may_create = sa.text("SELECT has_schema_privilege(current_schema(), 'CREATE')")
    if creating and not tx.scalar(may_create):
        raise BadDatabase(
            "This user may not create tables, or its schema does not exist. "
            "Connect as the database's owner, or grant CREATE on the schema."
        )
