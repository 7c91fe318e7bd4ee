"""Game ids, which hold the time at which the game began, as Discord's own ids do."""

import secrets

_DISCORD_EPOCH = 1_420_070_400
_IDS_A_SECOND = 1000 << 22


def fresh_id(now: int) -> int:
    """For a game that no request of its own begins."""
    return (now - _DISCORD_EPOCH) * _IDS_A_SECOND + secrets.randbelow(_IDS_A_SECOND)


def began_at(game_id: int) -> int:
    return game_id // _IDS_A_SECOND + _DISCORD_EPOCH
