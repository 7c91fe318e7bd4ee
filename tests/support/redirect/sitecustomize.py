"""Python loads this at start-up. It points discord.py at the stand-in."""

import os

import hurry
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

_PORT = int(os.environ["STAND_IN_PORT"])
Route.BASE = f"http://127.0.0.1:{_PORT}/api"
DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{_PORT}/gateway")
if os.getenv("STAND_IN_HURRY"):
    hurry.apply()
# Set last, so a process that was not redirected has no token to take anywhere.
os.environ["DISCORD_TOKEN"] = os.environ["STAND_IN_TOKEN"]
