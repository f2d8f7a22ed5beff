"""/status and /party."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from cogs.render import characters
from cogs.render.pictures.card import card
from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.declare import button, command
from cogs.support.options import Option, anyone
from data.queries import characters as queries

# One thread, because each that draws would keep its own few megabytes of freed pictures.
_EASEL = ThreadPoolExecutor(1, "cards")
_OPTIONS = {
    "character": Option("Whose; by default your own", anyone),
    "private": Option("Show it to you alone"),
}


@command(options=_OPTIONS)
async def status(call: Call, character: str | None = None, private: bool = False) -> Reply:
    """Show one character's injuries"""
    seen = await call.read(lambda ctx: queries.character(ctx, character, private=private))
    reply = characters.status(seen)
    if call.interaction.app_permissions.attach_files:
        picture = await asyncio.get_running_loop().run_in_executor(
            _EASEL, card, seen.profile, seen.rules
        )
        reply.uploads += [picture] if picture else []
    return reply


@command()
async def party(call: Call) -> Reply:
    """Show how everyone stands"""
    return await party_page(call, "1")


@button("party")
async def party_page(call: Call, number: str) -> Reply:
    size = characters.ROSTER_PAGE
    page = await call.read(lambda ctx: queries.roster(ctx, int(number), size, private=False))
    return replace(characters.party(page), replaces=True)
