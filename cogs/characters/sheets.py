"""/character."""

from dataclasses import replace

import discord
from discord import app_commands

from cogs.render import characters
from cogs.render.reply import Reply
from cogs.render.style import plain
from cogs.support.call import Call
from cogs.support.declare import button, command
from cogs.support.options import Option, anyone
from cogs.support.playing import submit
from data.actions.characters import Create, Delete, Edit, SetSkill, SetWeapon, choose_active
from data.context import Context
from data.queries import characters as queries
from data.visibility import suggestions
from rules.editing import Fields
from rules.errors import Refusal
from rules.sheet import ATTRIBUTES, Kind

group = app_commands.Group(name="character", description="Make and manage characters")

SHEET_OPTIONS = {
    "name": Option("The name"),
    **{name.lower(): Option(f"{name}: 1 to 10 dice; 3 is average") for name in ATTRIBUTES},
    "skills": Option("Such as: Evade 6, Parry 4"),
    "martial": Option("Dice of a trained unarmed blow, up to 5"),
    "body": Option("Maximum Body, usually 30"),
    "stamina": Option("Maximum Stamina, usually 10"),
    "helm": Option("Points that a helm stops; 0 for none"),
    "kind": Option("GM only: a major or minor character is the GM's"),
    "owner": Option("GM only: who plays them"),
    "auto_assess": Option("Settle their blows by the guideline, unasked"),
    "away": Option("Leave them out of party and of turns"),
}
_SKILL_OPTIONS = {
    "name": Option(
        "The skill",
        lambda ctx, typed, o: suggestions.entries_of(ctx, typed, o.character, weapons=False),
    ),
    "dice": Option("1 to 10; 0 removes it"),
}
WEAPON_OPTIONS = {
    "name": Option(
        "The weapon",
        lambda ctx, typed, o: suggestions.entries_of(ctx, typed, o.character, weapons=True),
    ),
    "damage": Option("Its dice, such as 4 or 2d8+1; 0 removes it"),
}


@command(group, options=SHEET_OPTIONS)
async def create(
    call: Call,
    name: str,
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
    kind: Kind | None = None,
    owner: discord.User | None = None,
) -> Reply:
    """Make a character; a name is enough"""
    attributes = (mind, awareness, endurance, strength, agility, dexterity)
    fields = Fields(name, attributes, skills, martial, body, stamina, helm, kind)
    return await submit(call, lambda ctx: Create(fields, _person(ctx, owner)))


@command(group, options=SHEET_OPTIONS | {"name": Option("A new name")})
async def edit(
    call: Call,
    character: str,
    name: str | None = None,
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
    kind: Kind | None = None,
    owner: discord.User | None = None,
    auto_assess: bool | None = None,
    away: bool | None = None,
) -> Reply:
    """Change a sheet"""
    attributes = (mind, awareness, endurance, strength, agility, dexterity)
    fields = Fields(name, attributes, skills, martial, body, stamina, helm, kind, auto_assess, away)
    return await submit(call, lambda ctx: Edit(character, fields, _person(ctx, owner)))


@command(group, options=_SKILL_OPTIONS)
async def skill(call: Call, character: str, name: str, dice: int) -> Reply:
    """Set or remove one skill"""
    return await submit(call, SetSkill(character, name, dice))


@command(group, options=WEAPON_OPTIONS)
async def weapon(call: Call, character: str, name: str, damage: str) -> Reply:
    """Set or remove one weapon"""
    return await submit(call, SetWeapon(character, name, damage))


@command(group, options={"character": Option("Whose; by default your own", anyone)})
async def show(call: Call, character: str | None = None) -> Reply:
    """Read a sheet"""
    seen = await call.read(lambda ctx: queries.character(ctx, character, private=True))
    return characters.sheet(seen)


@command(group, called="list")
async def list_(call: Call) -> Reply:
    """List the characters and who plays them"""
    return await list_page(call, "1")


@button("list")
async def list_page(call: Call, number: str) -> Reply:
    page = await call.read(lambda ctx: queries.roster(ctx, int(number), 20, private=True))
    return replace(characters.listing(page), replaces=True)


@command(group)
async def use(call: Call, character: str) -> Reply:
    """Pick which of your characters you are playing"""
    name = await call.write(lambda ctx: choose_active(ctx, character))
    return Reply(text=f"You are now playing **{plain(name)}**.")


@command(group)
async def delete(call: Call, character: str) -> Reply:
    """Delete a character; asks first"""
    return await submit(call, Delete(character))


def _person(ctx: Context, user: discord.User | None) -> int | None:
    if user and user.bot:
        raise Refusal("A bot can't play a character. Pick a person as the owner.")
    return ctx.enrol(user.id) if user else None
