"""/character."""

from discord.ext import commands

from cogs.characters.files import Files
from cogs.characters.sheets import ListPage, Sheets
from cogs.support.bot import Unscathed


class Characters(Sheets, Files, commands.GroupCog, group_name="character"):
    """Make and manage characters"""


async def setup(bot: Unscathed) -> None:
    bot.add_dynamic_items(ListPage)
    await bot.add_cog(Characters())
