"""The buttons of the daily, its recap and a server's settings."""

from dataclasses import dataclass

from bot.transport.press import Press


@dataclass(frozen=True)
class PlayDaily(Press):
    name = "daily.play"


@dataclass(frozen=True)
class Share(Press):
    name = "daily.share"
    game: int
