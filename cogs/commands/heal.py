"""/heal."""

from cogs.call import Call
from cogs.declare import command
from cogs.options import Option
from cogs.playing import submit
from cogs.views.reply import Reply
from data.actions.heal import Heal
from rules.healing import Care

_OPTIONS = {"injury": Option("Injury to remove: points, dice such as 2d6, or all")}


@command(options=_OPTIONS)
async def heal(
    call: Call, target: str, injury: str | None = None, note: str | None = None
) -> Reply:
    """Heal someone"""
    return await submit(call, Heal(target, Care(injury), note))
