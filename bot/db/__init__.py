"""The connection, all tables, migrations and backups, for SQLite and PostgreSQL alike."""
