"""/gm spawn, reveal, hide, remove and weapon."""

from typing import Literal

from cogs.characters.sheets import SHEET_OPTIONS, WEAPON_OPTIONS
from cogs.gm.rulings import group
from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.declare import command
from cogs.support.options import Option, anyone
from cogs.support.playing import submit
from data.actions.monsters import Remove, SetArmoury, SetHidden, Spawn
from rules.editing import Fields

_OPTIONS = SHEET_OPTIONS | {
    "count": Option("How many, up to 50; several make a numbered group"),
    "kind": Option("Minor by default; a major one has an Injury track"),
    "hidden": Option("Unknown to players until revealed; true by default"),
    "like": Option("Copy this character's sheet", anyone),
    "weapon": Option(
        "From the armoury, or a name and dice: Claws 4", WEAPON_OPTIONS["name"].suggest
    ),
}


@command(group, options=_OPTIONS)
async def spawn(
    call: Call,
    name: str,
    count: int = 1,
    kind: Literal["minor", "major"] | None = None,
    hidden: bool = True,
    like: str | None = None,
    weapon: str | None = None,
    mind: int | None = None,
    awareness: int | None = None,
    endurance: int | None = None,
    strength: int | None = None,
    agility: int | None = None,
    dexterity: int | None = None,
    skills: str | None = None,
    martial: int | None = None,
    body: int | None = None,
    stamina: int | None = None,
    helm: int | None = None,
) -> Reply:
    """Make a monster, or a group of them"""
    attributes = (mind, awareness, endurance, strength, agility, dexterity)
    fields = Fields(name, attributes, skills, martial, body, stamina, helm, kind)
    return await submit(call, Spawn(fields, count, hidden, like, weapon))


@command(group)
async def reveal(call: Call, target: str) -> Reply:
    """Let players see a hidden character"""
    return await submit(call, SetHidden(target, hidden=False))


@command(group)
async def hide(call: Call, target: str) -> Reply:
    """Hide a character from players"""
    return await submit(call, SetHidden(target, hidden=True))


@command(group)
async def remove(call: Call, target: str) -> Reply:
    """Take characters out of the game"""
    return await submit(call, Remove(target))


@command(group, options=WEAPON_OPTIONS)
async def weapon(call: Call, name: str, damage: str) -> Reply:
    """Set or remove a weapon in the armoury"""
    return await submit(call, SetArmoury(name, damage))
