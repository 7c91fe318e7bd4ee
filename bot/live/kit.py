"""All that a cog is built from."""

from dataclasses import dataclass
from typing import Any

from discord.app_commands import CommandTree

from bot.figures import Figures
from bot.live.games import Games
from bot.live.owed import Owed
from bot.live.poster import Poster
from bot.service.workers import Service
from bot.transport.presence import Presence
from bot.transport.rest import Rest
from bot.transport.router import Router
from bot.transport.show import Show
from bot.transport.tasks import Tasks


@dataclass(frozen=True)
class Kit:
    service: Service
    show: Show
    games: Games
    owed: Owed
    poster: Poster
    presence: Presence
    rest: Rest
    tasks: Tasks
    figures: Figures
    router: Router
    tree: CommandTree[Any]
