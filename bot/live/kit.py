"""All that a cog is built from."""

from dataclasses import dataclass

from bot.figures import Figures
from bot.live.schedule import Schedule
from bot.service import Service
from bot.transport.live import LiveMessages
from bot.transport.presence import Presence
from bot.transport.rest import Rest
from bot.transport.show import Show
from bot.transport.tasks import Tasks


@dataclass(frozen=True)
class Kit:
    service: Service
    show: Show
    games: LiveMessages
    schedule: Schedule
    presence: Presence
    rest: Rest
    tasks: Tasks
    figures: Figures
