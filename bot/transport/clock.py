"""The time of day, which the simulated Discord can move."""

import discord


def now() -> int:
    """Unix seconds."""
    return int(exact())


def exact() -> float:
    """Unix seconds, with their fraction."""
    return discord.utils.utcnow().timestamp()


def age_of(snowflake: int) -> float:
    """Seconds since Discord made this id, as far as the two clocks agree."""
    return (discord.utils.utcnow() - discord.utils.snowflake_time(snowflake)).total_seconds()
