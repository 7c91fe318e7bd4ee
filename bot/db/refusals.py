"""The error for a database that a person must see to."""


class BadDatabase(Exception):
    """The database cannot be used, and waiting will not help. The message holds no secret."""
