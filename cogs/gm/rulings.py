"""/gm: rulings on sheets and on time."""

from discord import app_commands

from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.declare import command
from cogs.support.options import Option
from cogs.support.playing import submit
from data.actions.assess import AssessAll
from data.actions.rulings import Advance, Kill, Overrule, Revive
from data.visibility import suggestions
from rules.overruling import Ruling
from rules.sheet import LimbName, LimbState

group = app_commands.Group(
    name="gm", description="The GM's screen; every reply is private", extras={"gm_only": True}
)

_OPTIONS = {
    "injury": Option("Their Injury"),
    "body_now": Option("Their Body now"),
    "stamina_now": Option("Their Stamina now"),
    "helm": Option("Helm points"),
    "limb": Option("Which limb"),
    "limb_state": Option("The limb's state"),
    "condition": Option("Add one, such as: lung destroyed"),
    "clear_condition": Option(
        "Remove one, or all",
        lambda ctx, typed, others: suggestions.conditions(ctx, typed, others.target),
    ),
    "clear_wound": Option("A wound's number from /status, or all"),
    "turns": Option("Turns that pass; 1 by default"),
    "minutes": Option("Minutes that pass, of three turns each"),
}


@command(group, called="set", options=_OPTIONS)
async def set_(
    call: Call,
    target: str,
    injury: int | None = None,
    body_now: int | None = None,
    stamina_now: int | None = None,
    helm: int | None = None,
    limb: LimbName | None = None,
    limb_state: LimbState | None = None,
    condition: str | None = None,
    clear_condition: str | None = None,
    clear_wound: str | None = None,
) -> Reply:
    """Overrule a sheet"""
    ruling = Ruling(
        injury, body_now, stamina_now, helm, limb, limb_state, condition, clear_condition
    )
    return await submit(call, Overrule(target, ruling, clear_wound))


@command(group)
async def kill(call: Call, target: str) -> Reply:
    """Kill outright"""
    return await submit(call, Kill(target))


@command(group)
async def revive(call: Call, target: str) -> Reply:
    """Bring back the dead, barely"""
    return await submit(call, Revive(target))


@command(group, options=_OPTIONS)
async def advance(call: Call, turns: int | None = None, minutes: int | None = None) -> Reply:
    """Let time pass; the dead bleed"""
    return await submit(call, Advance(turns, minutes))


@command(group)
async def assess(call: Call, target: str | None = None) -> Reply:
    """Settle waiting blows by the guideline"""
    return await submit(call, AssessAll(target))
