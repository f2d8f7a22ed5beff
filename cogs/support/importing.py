"""Reading a file of characters in the worker, and showing what it would do."""

import discord

from cogs.support.access import compute, read, write
from cogs.support.bot import Interaction
from cogs.support.delivery import download
from cogs.support.playing import answer_in_place, play
from data import transfer
from data.actions.importing import Source
from data.play import reimport
from data.transfer.decoding import require_size
from data.transfer.records import Roster
from rules.errors import Refusal
from rules.house import HouseRules


async def import_file(
    interaction: Interaction, file: discord.Attachment, *, for_bestiary: bool = False
) -> None:
    require_size(file.size)
    # Any read applies the rate limit, which should come before a download.
    rules = await read(interaction, lambda ctx: ctx.rules)
    source = Source(file.filename, await download(file), for_bestiary=for_bestiary)
    roster = await _read(interaction, source, rules)
    await play(interaction, lambda ctx: reimport.request_for(ctx, roster, source))


async def read_again(
    interaction: Interaction, token: str, source: Source, rules: HouseRules
) -> None:
    roster = await _read(interaction, source, rules)
    await answer_in_place(
        interaction, await write(interaction, reimport.ask_again, token, roster, source)
    )


async def _read(interaction: Interaction, source: Source, rules: HouseRules) -> Roster:
    try:
        return await compute(
            interaction, transfer.read_file, source.name, source.content, rules, source.chosen
        )
    except Refusal as cause:
        raise Refusal(f"{cause} Nothing was imported.") from None
