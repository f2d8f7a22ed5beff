"""/roll."""

from typing import Literal

from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.declare import command
from cogs.support.playing import submit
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
