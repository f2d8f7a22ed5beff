"""/character export and import."""

import asyncio
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.render.reply import Reply, Upload
from cogs.support import options
from cogs.support.access import read, read_long
from cogs.support.answering import answers
from cogs.support.bot import Interaction
from cogs.support.delivery import download, respond
from cogs.support.playing import play
from cogs.support.posting import upload_limit
from data import transfer
from data.actions.importing import prepared
from data.queries.exports import exportable
from data.transfer.decoding import require_size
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
        content = await asyncio.to_thread(transfer.write_file, characters, kind)
        if len(content) > most:
            raise Refusal(f"The limit for a file is {most >> 20} MiB. Export a group at a time.")
        text = f"{counted(len(characters), 'character')}. `/character import` reads this file."
        await respond(
            interaction, Reply(text=text, uploads=[Upload(f"characters.{kind}", content)])
        )

    @app_commands.command(name="import")
    @app_commands.describe(file="A JSON or CSV file of characters")
    @answers
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Read characters from a file; shows them first"""
        require_size(file.size)
        # Any read applies the rate limit, which should come before a download.
        rules = await read(interaction, lambda ctx: ctx.rules)
        content = await download(file)
        try:
            roster = await asyncio.to_thread(transfer.read_file, file.filename, content, rules)
        except Refusal as cause:
            raise Refusal(f"{cause} Nothing was imported.") from None
        await play(interaction, lambda ctx: prepared(ctx, roster))
