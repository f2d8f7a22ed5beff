"""What autocomplete offers. Every suggestion also works when typed by hand."""

from collections.abc import Iterable
from contextlib import suppress

from data.context import Context
from data.db.table import encode
from data.visibility import lookup
from data.visibility.audience import exists_for, knows_numbers
from data.visibility.lookup import LAST, PARTY
from rules.dice.pools import read_with_note
from rules.errors import Refusal
from rules.sheet import Sheet
from rules.text import fold, natural_order, similar
from rules.vocabulary import traits_of

MOST = 25
# A misspelling is compared with this many names on either side of it, however many there are.
_NEIGHBOURS = 60


def characters(ctx: Context, typed: str, *, own: bool = False) -> list[str]:
    """Player characters first. With `own`, a player is offered only theirs."""
    if own and not ctx.is_gm:
        return matching(typed, [sheet.name for sheet in lookup.owned(ctx)])
    key = fold(typed)
    found = _names(ctx, "is_player = 1 AND instr(name_key, ?) = 1", key, index="owner")
    found |= _names(ctx, "name_key >= ? AND name_key < ?", key, key + LAST)
    if key and not found:
        found = _names(ctx, "instr(name_key, ?)", key)
    if key and not found:
        near = _names(ctx, "name_key < ? ORDER BY name_key DESC", key, most=_NEIGHBOURS)
        near |= _names(ctx, "name_key > ? ORDER BY name_key", key, most=_NEIGHBOURS)
        close = similar(key, {name for name, _ in near.values()}, MOST)
        found = {number: row for number, row in near.items() if row[0] in close}
    rows = list(found.values())[:MOST]
    twins = _hidden_keys(ctx, [name for name, hidden in rows if not hidden])
    return [
        f"{name} (hidden)" if hidden else f"{name} (visible)" if fold(name) in twins else name
        for name, hidden in rows
    ]


def lists(ctx: Context, typed: str, *, own: bool = False) -> list[str]:
    """Completes the last name of a list, offering groups and the party too."""
    done, comma, last = typed.rpartition(",")
    names = characters(ctx, last, own=own)
    if ctx.is_gm or not own:
        party = []
        if not own and PARTY.startswith(fold(last)):
            party = [f"{PARTY} (group)" if lookup.known(ctx, "name_key = ?", PARTY) else PARTY]
        names = [*party, *_groups(ctx, fold(last)), *names]
    if not comma:
        return names
    taken = {fold(part) for part in done.split(",")}
    whole = [name for name in characters(ctx, typed, own=own) if fold(typed) in fold(name)]
    return whole + [f"{done.strip()}, {name}" for name in names if fold(name) not in taken]


def traits(
    ctx: Context, typed: str, whose: str | None, *, arms: bool = False
) -> list[tuple[str, str]]:
    """Labels and values, from the named sheet if the caller may read it."""
    sheet = _readable(ctx, whose)
    known = traits_of(sheet, ctx.rules, ctx.campaign.armoury if arms else None)
    first = sorted(
        known.by_key.values(), key=lambda trait: (not trait.notation, not trait.from_sheet)
    )
    by_name = {trait.name: trait.notation or f"{trait.dice}d6" for trait in first}
    offered = [(f"{name} · {by_name[name]}", name) for name in matching(typed, by_name)]
    if typed.strip() and not any(fold(name).startswith(fold(typed)) for _, name in offered):
        # Dice come first as typed, so that Enter doesn't swap them for a name.
        with suppress(Refusal):
            read_with_note(typed.lstrip("+-− "), known)
            offered.insert(0, (typed, typed))
    return offered


def opposition(ctx: Context, typed: str) -> list[tuple[str, str]]:
    name, colon, trait = typed.rpartition(":")
    if not colon:
        levels = matching(typed, traits_of(None, ctx.rules).names())
        rivals = [f"{rival}: Strength" for rival in characters(ctx, typed)]
        return [(text, text) for text in levels + rivals]
    rival = lookup.one(ctx, name)
    names = traits_of(_readable(ctx, name) or Sheet(0, rival.name), ctx.rules).by_key.values()
    offered = matching(trait, [known.name for known in names if known.from_sheet])
    return [(f"{name.strip()}: {known}",) * 2 for known in offered]


def entries_of(ctx: Context, typed: str, whose: str | None, *, weapons: bool) -> list[str]:
    """The skills or weapons already on a sheet."""
    sheet = _readable(ctx, whose)
    entries = (sheet.weapons if weapons else sheet.skills) if sheet else ()
    usual = [name for name, _ in ctx.campaign.armoury] if weapons else ["Evade", "Parry", "Strike"]
    return matching(typed, dict.fromkeys([*(name for name, _ in entries), *usual]))


def conditions(ctx: Context, typed: str, whose: str | None) -> list[str]:
    sheet = _readable(ctx, whose)
    return matching(typed, [*sheet.conditions, "all"]) if sheet else []


def matching(typed: str, names: Iterable[str]) -> list[str]:
    key = fold(typed)
    found = [name for name in names if key in fold(name)]
    return sorted(found, key=lambda name: not fold(name).startswith(key))[:MOST]


def _readable(ctx: Context, whose: str | None) -> Sheet | None:
    with suppress(Refusal):
        sheet = lookup.several(ctx, whose)[0] if whose else lookup.one_or_active(ctx, None)
        if knows_numbers(sheet.who, gm=ctx.is_gm):
            return sheet
    return None


def _names(
    ctx: Context, where: str, *values: object, most: int = MOST, index: str = "name"
) -> dict[int, tuple[str, bool]]:
    found = ctx.rows(
        f"SELECT id, name, hidden FROM characters INDEXED BY characters_by_{index}"
        f" WHERE campaign_id = ? AND {exists_for(gm=ctx.is_gm)} AND {where} LIMIT {most}",
        *values,
    )
    rows = sorted(found, key=lambda row: natural_order(row[1]))
    return {number: (name, bool(hidden)) for number, name, hidden in rows}


def _groups(ctx: Context, key: str) -> list[str]:
    """Seeks from one group to the next, so the cost doesn't grow with their members."""
    groups: list[str] = []
    after = key or "\0"
    while len(groups) < 5:
        found = ctx.rows(
            "SELECT group_name, group_key FROM characters INDEXED BY characters_by_group"
            f" WHERE campaign_id = ? AND {exists_for(gm=ctx.is_gm)}"
            " AND group_key >= ? AND group_key < ? ORDER BY group_key LIMIT 1",
            after,
            key + LAST,
        )
        row = next(iter(found), None)
        if row is None:
            break
        groups.append(f"{row[0]} (group)")
        after = row[1] + "\0"
    return groups


def _hidden_keys(ctx: Context, names: list[str]) -> set[str]:
    """Which of these names a hidden character also has. A player is told of none."""
    if not (ctx.is_gm and names):
        return set()
    found = ctx.rows(
        "SELECT name_key FROM characters WHERE campaign_id = ? AND hidden = 1"
        " AND name_key IN (SELECT value FROM json_each(?))",
        encode([fold(name) for name in names]),
    )
    return {key for (key,) in found}
