"""/heal."""

from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.declare import command
from cogs.support.options import Option
from cogs.support.playing import submit
from data.actions.heal import Heal
from rules.healing import Care
from rules.sheet import LimbName

_OPTIONS = {
    "injury": Option("Injury to remove: points, dice such as 2d6, or all"),
    "body": Option("Body to restore: points, dice or all"),
    "stamina": Option("Stamina to restore: points, dice or all"),
    "limb": Option("The limb to heal"),
    "limb_points": Option("Damage to take off the limb: points, dice or all"),
    "etheric": Option("Etheric repair, the only healing that works on the dead"),
}


@command(options=_OPTIONS)
async def heal(
    call: Call,
    target: str,
    injury: str | None = None,
    body: str | None = None,
    stamina: str | None = None,
    limb: LimbName | None = None,
    limb_points: str | None = None,
    etheric: bool = False,
    note: str | None = None,
) -> Reply:
    """Heal someone"""
    care = Care(injury, body, stamina, limb, limb_points, etheric)
    return await submit(call, Heal(target, care, note))
