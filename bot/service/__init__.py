"""Load, check, apply, save. Each function takes a transaction first, which `Service` supplies.

Each returns all that its screens need. A stale request changes nothing, and returns the game as
it stands.
"""

from bot.service.workers import Service
from bot.storage.database import Transaction, Unavailable
from bot.storage.urls import BadDatabase

__all__ = ["BadDatabase", "Service", "Transaction", "Unavailable"]
