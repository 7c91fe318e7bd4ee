"""The yardstick: discord.py redrawing 25 buttons, with no game, picture or storage."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True))


@client.event
async def on_ready():
    print("Ready in a server.", flush=True)


@client.event
async def on_interaction(interaction):
    view = discord.ui.View(timeout=None)
    for number in range(1, 26):
        view.add_item(
            discord.ui.Button(label=f"{number:02}", custom_id=f"{interaction.id}:{number}")
        )
    view.stop()
    respond = interaction.response
    await (respond.edit_message if interaction.message else respond.send_message)(view=view)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
