"""Load, check, apply, save. Each function takes a transaction first; `Service.run` supplies it."""

from bot.service.denials import Denied, Why
from bot.service.workers import Service
from bot.storage.database import Unavailable
from bot.storage.duels import DuelGame, RulesName
from bot.storage.guilds import Guild
from bot.storage.records import Entry
from bot.storage.solitaires import SolitaireGame
from bot.storage.urls import BadDatabase

__all__ = [
    "BadDatabase",
    "Denied",
    "DuelGame",
    "Entry",
    "Guild",
    "RulesName",
    "Service",
    "SolitaireGame",
    "Unavailable",
    "Why",
]
