"""All that a cog is built from."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from discord.app_commands import CommandTree

from bot.figures import Figures
from bot.live.games import Games
from bot.live.publisher import Publisher
from bot.live.schedule import Schedule
from bot.live.sweep import Sweep
from bot.service import Service
from bot.transport.presence import Presence
from bot.transport.rest import Rest
from bot.transport.router import Router
from bot.transport.senders import Sealer
from bot.transport.show import Show
from bot.transport.tasks import Tasks


@dataclass(frozen=True)
class Kit:
    service: Service
    show: Show
    games: Games
    schedule: Schedule
    presence: Presence
    rest: Rest
    tasks: Tasks
    figures: Figures
    router: Router
    tree: CommandTree[Any]


def assemble(
    service: Service,
    rest: Rest,
    presence: Presence,
    sealer: Sealer,
    pulse: Callable[[int], Awaitable[bool]],
    schedule: Schedule,
    tasks: Tasks,
    figures: Figures,
    router: Router,
    tree: CommandTree[Any],
) -> Kit:
    """Put the mechanism together, and its sweep on the schedule."""
    publisher = Publisher(service, rest, presence, sealer, schedule, tasks)
    publisher.on_publish = Sweep(service, publisher, rest, presence, pulse, schedule, tasks).wake
    games = Games(publisher, schedule, tasks)
    show = Show(rest, tasks)
    return Kit(service, show, games, schedule, presence, rest, tasks, figures, router, tree)
