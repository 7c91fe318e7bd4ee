"""Options that several commands share."""

from discord import app_commands

from bot.language import translatable
from bot.model.places import RuleSet

TEXT_OPTION = translatable("Show boards as text, for screen readers. The choice lasts")
PRIVATE_OPTION = translatable("Show it only to you")
RULE_CHOICES = [
    app_commands.Choice(name=translatable("Classic"), value=RuleSet.CLASSIC.value),
    app_commands.Choice(name=translatable("Casino"), value=RuleSet.CASINO.value),
]
