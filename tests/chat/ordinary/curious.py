import discord
from discord import app_commands
from discord.ext import commands, tasks


class Feedback(discord.ui.Modal, title="Feedback"):
    words = discord.ui.Label(text="Words", component=discord.ui.TextInput(custom_id="words"))

    async def on_submit(self, interaction):
        await interaction.response.send_message(f"Noted: {self.words.component.value}")


class Curious(commands.Cog):
    def __init__(self):
        self.heard = []

    async def cog_load(self):
        self.count.start()

    async def cog_unload(self):
        self.count.cancel()

    @tasks.loop(hours=1)
    async def count(self):
        self.heard.append("loop")

    @commands.Cog.listener()
    async def on_interaction(self, interaction):
        self.heard.append(interaction.type)

    @app_commands.command(description="Where {you} are")
    async def where(self, interaction: discord.Interaction):
        channels = [channel.name for channel in interaction.guild.channels]
        facts = f"{interaction.channel_id} {interaction.locale} {channels}"
        await interaction.response.send_message(facts)

    @app_commands.command(description="Tell us")
    async def feedback(self, interaction: discord.Interaction):
        await interaction.response.send_modal(Feedback())


async def setup(bot):
    await bot.add_cog(Curious())
