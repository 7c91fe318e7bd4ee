"""One cog per feature: its slash commands and its button handlers."""
