"""Shortens the bot's deadlines and its tokens' lives, so that a short run passes them."""

import importlib
import pkgutil
import sys

TOKEN_LIFE = 45
SECONDS = {
    "TOKEN_LIFE": TOKEN_LIFE,
    "TURN_SECONDS": 20,
    "REMINDER_SECONDS": 10,
    "OFFER_SECONDS": 25,
    "LOBBY_SECONDS": 25,
    "MINUTE": 15,
    "REVEAL_SECONDS": 5,
    "QUIET_SECONDS": 15,
    "WARNING_SECONDS": 5,
    "_AFTER_A_STOP": 10,
    "HOPELESS_AFTER": 20,
    "OPEN_SECONDS": 60,
    "HANDOVER_SECONDS": 20,
}


def apply(change=setattr):
    for module in pkgutil.iter_modules(importlib.import_module("cogs").__path__):
        importlib.import_module(f"cogs.{module.name}")
    ours = [module for name, module in sys.modules.items() if name.startswith("bot.")]
    for name, seconds in SECONDS.items():
        for module in ours:
            if name in vars(module):
                change(module, name, seconds)
