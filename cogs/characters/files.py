"""/character export and import."""

from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.render import menus
from cogs.render.forms import filled_in
from cogs.render.imports import ColumnForm
from cogs.render.reply import Reply, Upload
from cogs.support import options
from cogs.support.access import compute, read_long
from cogs.support.answering import answers
from cogs.support.bot import Interaction
from cogs.support.delivery import open_form, respond
from cogs.support.importing import import_file, read_again
from cogs.support.posting import upload_limit
from data import transfer
from data.play import reimport
from data.queries.exports import exportable
from rules import limits
from rules.errors import Refusal
from rules.text import counted


class Files(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        character="Names or a group; by default all that are yours to export",
        kind="JSON by default; CSV for a spreadsheet",
    )
    @app_commands.rename(kind="format")
    @answers
    async def export(
        self,
        interaction: Interaction,
        character: options.OwnSeveral | None = None,
        kind: Literal["json", "csv"] = "json",
    ) -> None:
        """Download characters as a file"""
        # Never more than can be imported again.
        most = min(upload_limit(interaction), limits.FILE_BYTES)
        characters = await read_long(interaction, exportable, character)
        content = await compute(interaction, transfer.write_file, characters, kind)
        if len(content) > most:
            raise Refusal(f"The limit for a file is {most >> 20} MiB. Export a group at a time.")
        text = f"{counted(len(characters), 'character')}. `/character import` reads this file."
        await respond(
            interaction, Reply(text=text, uploads=[Upload(f"characters.{kind}", content)])
        )

    @app_commands.command(name="import")
    @app_commands.describe(file="A spreadsheet of characters (xlsx, ods or CSV), or JSON")
    @answers
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Read characters from a file; shows them first"""
        await import_file(interaction, file)

    @commands.Cog.listener()
    @answers
    async def on_column_form(self, interaction: Interaction, token: str, place: str) -> None:
        target = ColumnForm.read(filled_in(interaction))
        changed = await read_long(interaction, reimport.with_column, token, place, target)
        await read_again(interaction, token, *changed)


class Column(menus.Column):
    @answers
    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        place = menus.picked(interaction)[0]
        column = await read_long(interaction, reimport.column, self.token, place)
        await open_form(interaction, ColumnForm(self.token, place, *column))


class ImportAs(menus.ImportAs):
    @answers
    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        role = menus.picked(interaction)[0]
        changed = await read_long(interaction, reimport.with_role, self.token, role)
        await read_again(interaction, self.token, *changed)
