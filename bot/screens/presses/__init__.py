"""Every button. Posted messages hold their names and numbers, so neither may ever change."""

# ruff: noqa: F403
from bot.screens.presses.challenges import *
from bot.screens.presses.learning import *
from bot.screens.presses.parties import *
from bot.screens.presses.records import *
from bot.screens.presses.server import *
from bot.screens.presses.solitaire import *
