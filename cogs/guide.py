"""/help and /rules."""

from discord import app_commands
from discord.ext import commands

from cogs.render import guide
from cogs.support.answering import answers
from cogs.support.bot import Interaction, Unscathed
from cogs.support.delivery import respond
from cogs.support.playing import read


class Guide(commands.Cog):
    @app_commands.command(name="help")
    @app_commands.describe(topic="What to read about")
    @answers
    async def help_(self, interaction: Interaction, topic: guide.Topic = "start") -> None:
        """How to start"""
        await respond(interaction, guide.help_page(topic))

    @app_commands.command()
    @answers
    async def rules(self, interaction: Interaction) -> None:
        """The rules in force here"""
        await respond(interaction, guide.rules_page(await read(interaction, lambda c: c.campaign)))


async def setup(bot: Unscathed) -> None:
    await bot.add_cog(Guide())
