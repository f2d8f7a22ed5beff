"""/character export and import."""

import asyncio
from typing import Literal

import discord

from cogs.characters.sheets import group
from cogs.render.reply import Reply, Upload
from cogs.support.call import Call
from cogs.support.declare import command
from cogs.support.delivery import NETWORK_ERRORS
from cogs.support.options import Option
from cogs.support.playing import submit
from data import transfer
from data.actions.importing import prepared
from data.queries.exports import exportable
from data.transfer.decoding import require_size
from data.visibility import suggestions
from rules import limits
from rules.errors import Refusal
from rules.text import counted

_OPTIONS = {
    "character": Option(
        "Names or a group; by default all that are yours to export",
        lambda ctx, typed, _: suggestions.lists(ctx, typed, own=True),
    ),
    "format": Option("JSON by default; CSV for a spreadsheet"),
    "file": Option("A JSON or CSV file of characters"),
}


@command(group, options=_OPTIONS)
async def export(
    call: Call,
    character: str | None = None,
    format: Literal["json", "csv"] = "json",  # noqa: A002 - the option's public name
) -> Reply:
    """Download characters as a file"""
    # Never more than can be imported again.
    most = min(call.upload_limit(), limits.FILE_BYTES)
    characters = await call.read(lambda ctx: exportable(ctx, character), long=True)
    content = await asyncio.to_thread(transfer.write_file, characters, format)
    if len(content) > most:
        raise Refusal(f"The limit for a file is {most >> 20} MiB. Export a group at a time.")
    text = f"{counted(len(characters), 'character')}. `/character import` reads this file."
    return Reply(text=text, uploads=[Upload(f"characters.{format}", content)])


@command(group, called="import", options=_OPTIONS)
async def import_(call: Call, file: discord.Attachment) -> Reply:
    """Read characters from a file; shows them first"""
    require_size(file.size)
    # Opening the table applies the rate limit, which should come before a download.
    await call.read(lambda _: None)
    try:
        content = await file.read()
    except NETWORK_ERRORS:
        raise Refusal("I couldn't download that file from Discord. Try again.") from None
    try:
        roster = await asyncio.to_thread(transfer.read_file, file.filename, content)
    except Refusal as cause:
        raise Refusal(f"{cause} Nothing was imported.") from None
    return await submit(call, lambda ctx: prepared(ctx, roster))
