import discord
from discord import app_commands
from discord.ext import commands


class Wave(discord.ui.View):
    @discord.ui.button(label="Wave")
    async def wave(self, interaction, button):
        await interaction.response.send_message(f"{interaction.user.display_name} waved!")


class Greeter(commands.Cog):
    @app_commands.command(description="Say hello in this channel")
    @app_commands.default_permissions(manage_guild=True)
    async def hello(self, interaction: discord.Interaction):
        await interaction.response.send_message(f"Hello, {interaction.guild}!", view=Wave())


async def setup(bot):
    await bot.add_cog(Greeter())
