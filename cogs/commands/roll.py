"""/roll."""

from typing import Literal

from cogs.call import Call
from cogs.declare import command
from cogs.playing import submit
from cogs.views.reply import Reply
from data.actions.roll import RollDice


@command()
async def roll(
    call: Call,
    dice: str,
    against: str | None = None,
    character: str | None = None,
    note: str | None = None,
    visibility: Literal["public", "private", "gm"] = "public",
) -> Reply:
    """Roll a pool, a trait or any dice"""
    return await submit(call, RollDice(dice, against, character, note, visibility))
