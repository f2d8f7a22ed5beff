"""From a typed name to characters, among those that exist for the caller."""

import re

from data.context import Context
from rules import limits
from rules.errors import Refusal
from rules.scene import Scene
from rules.sheet import Sheet
from rules.state import is_dead
from rules.text import QUALIFIED, did_you_mean, fold, listed, quote, tidy

PARTY = "party"
_COMMAS = re.compile("[,，、]")
_LONGEST_LIST = limits.TARGETS * (limits.NAME_LENGTH + 12)


def owned(ctx: Context) -> list[Sheet]:
    return ctx.known.owned_by(ctx.person)


def party(ctx: Context) -> list[Sheet]:
    return [sheet for sheet in ctx.known.players() if not sheet.away]


def scene(ctx: Context) -> Scene:
    found = ctx.scenes.get(ctx.caller.channel)
    if found is None:
        raise Refusal("There is no scene in this channel. A GM starts one with /scene start.")
    return found


def cast_of(ctx: Context, of: Scene) -> dict[int, Sheet]:
    """The hidden too."""
    return ctx.characters.by_id(member for slot in of.slots for member in slot.members)


def active(ctx: Context) -> Sheet | None:
    mine = owned(ctx)
    if len(mine) < 2:
        return next(iter(mine), None)
    chosen = ctx.characters.chosen_by(ctx.person)
    return next((sheet for sheet in mine if sheet.id == chosen), None)


def no_active(ctx: Context) -> Refusal:
    if mine := owned(ctx):
        names = listed([sheet.name for sheet in mine], "or")
        return Refusal(f"Which character: {names}? Name one, or pick one with /character use.")
    return Refusal("You have no character here. Make one with /character create, or name one.")


def one_or_active(ctx: Context, typed: str | None) -> Sheet:
    sheet = active(ctx) if typed is None else one(ctx, typed)
    if sheet is None:
        raise no_active(ctx)
    return sheet


def one(ctx: Context, typed: str) -> Sheet:
    sheet = _only(typed, _whole_name(ctx, fold(typed))) or _first_words(ctx, typed)
    ctx.named_hidden |= sheet.hidden
    return sheet


def several(ctx: Context, typed: str, *, spare_dead: bool = False) -> list[Sheet]:
    """Names, groups and `party`, between commas. A whole name wins, even one with a comma in it."""
    limits.at_most(len(typed), _LONGEST_LIST, "characters of text in a list of names")
    parts = _COMMAS.split(typed)
    limits.at_most(len(parts), 2 * limits.TARGETS, "commas in a list of names")
    found: dict[int, Sheet] = {}
    start = 0
    while start < len(parts):
        sheets, start = _next_names(ctx, parts, start, spare_dead=spare_dead)
        found |= {sheet.id: sheet for sheet in sheets}
    if not found:
        raise Refusal("Name a character, a group or “party”.")
    limits.at_most(len(found), limits.TARGETS, "characters at once")
    ctx.named_hidden |= any(sheet.hidden for sheet in found.values())
    return list(found.values())


def refuse_taken(ctx: Context, sheet: Sheet) -> None:
    """A player may take a hidden character's name, since a refusal would give it away."""
    if any(other.id != sheet.id for other in ctx.known.named(sheet.name)):
        raise Refusal(f"There is already a character called {sheet.name}. Pick another name.")


def _next_names(
    ctx: Context, parts: list[str], start: int, *, spare_dead: bool
) -> tuple[list[Sheet], int]:
    for end in range(len(parts), start, -1):
        typed = ",".join(parts[start:end])
        if len(typed) > 4 * limits.NAME_LENGTH:
            continue
        key = fold(typed)
        if sheet := _only(typed, _whole_name(ctx, key)):
            return [sheet], end
        if members := _group(ctx, key):
            living = [sheet for sheet in members if not is_dead(sheet, ctx.rules)]
            return (living or members) if spare_dead else members, end
    return [_first_words(ctx, parts[start])] if tidy(parts[start]) else [], start + 1


def _whole_name(ctx: Context, key: str) -> list[Sheet]:
    qualified = QUALIFIED.fullmatch(key)
    if not qualified:
        mine = active(ctx) if key in ("me", "myself") else None
        return ctx.known.named(key) or ([mine] if mine else [])
    if qualified[2] == "group":
        return []
    # Even "(visible)" tells of a hidden twin.
    ctx.named_hidden |= ctx.is_gm
    return [s for s in ctx.known.named(qualified[1]) if s.hidden == (qualified[2] == "hidden")]


def _group(ctx: Context, key: str) -> list[Sheet]:
    key = key.removesuffix(" (group)")
    if key != PARTY:
        return ctx.known.in_group(key) if key else []
    if members := party(ctx):
        return members
    raise Refusal("The party is empty. Add someone with /character create.")


def _only(typed: str, found: list[Sheet]) -> Sheet | None:
    if len(found) < 2:
        return next(iter(found), None)
    keys = [fold(sheet.name) for sheet in found]
    twins = len(set(keys)) < len(keys)
    names = [
        f"{sheet.name} ({'hidden' if sheet.hidden else 'visible'})" if twins else sheet.name
        for sheet in found
    ]
    raise Refusal(f"{quote(typed)} could be {listed(names, 'or')}. Which one?")


def _first_words(ctx: Context, typed: str) -> Sheet:
    """Mara finds Mara Voss. Part of a word finds nobody, so Goblin 1 is never Goblin 10."""
    if sheet := _only(typed, ctx.known.starting(fold(typed) + " ")):
        return sheet
    hint = did_you_mean(typed, ctx.known.with_groups())
    hint = (
        " Put commas between names." if " and " in fold(typed) else hint or " See /character list."
    )
    raise Refusal(f"Nobody here is called {quote(typed)}.{hint}")
