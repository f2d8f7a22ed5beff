"""What autocomplete offers. Every suggestion also works when typed by hand."""

from collections.abc import Iterable
from contextlib import suppress

from data.context import Context
from data.db import campaigns
from data.visibility import lookup
from data.visibility.audience import knows_numbers
from data.visibility.lookup import PARTY
from rules import house_options
from rules.dice.pools import read_with_note
from rules.errors import Refusal
from rules.sheet import Sheet
from rules.text import fold, similar
from rules.vocabulary import traits_of

MOST = 25
_GROUPS = 5
# A misspelling is compared with this many names on either side of it, however many there are.
_NEIGHBOURS = 60


def characters(ctx: Context, typed: str, *, own: bool = False) -> list[str]:
    """Player characters first. With `own`, a player is offered only theirs."""
    if own and not ctx.is_gm:
        mine = matching(typed, [sheet.name for sheet in lookup.owned(ctx)])
        return _told_apart(ctx, [(name, False) for name in mine])
    key = fold(typed)
    found = ctx.known.of_players_from(key, MOST) | ctx.known.from_(key, MOST)
    if key and not found:
        found = ctx.known.containing(key, MOST)
    if key and not found:
        near = ctx.known.around(key, _NEIGHBOURS)
        close = similar(key, {name for name, _ in near.values()}, MOST)
        found = {number: row for number, row in near.items() if row[0] in close}
    return _told_apart(ctx, list(found.values())[:MOST])


def lists(ctx: Context, typed: str, *, own: bool = False) -> list[str]:
    """Completes the last name of a list, offering groups and the party too."""
    done, comma, last = typed.rpartition(",")
    names = characters(ctx, last, own=own)
    if ctx.is_gm or not own:
        party = []
        if not own and PARTY.startswith(fold(last)):
            party = [PARTY]
        groups = ctx.known.of_groups_from(fold(last), _GROUPS)
        names = [*party, *(f"{group} (group)" for group in groups), *names]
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


def house_rules(ctx: Context, typed: str) -> list[tuple[str, str]]:
    labels = {
        name: f"{name} ({house_options.shown(ctx.rules, name)}): {option.meaning}"
        for name, option in house_options.OPTIONS.items()
    }
    return [(label, name) for name, label in labels.items() if fold(typed) in fold(label)]


def rule_values(_: Context, typed: str, rule: str | None) -> list[tuple[str, str]]:
    name = house_options.read_option(rule or "")
    number = [(f"{typed}: {house_options.OPTIONS[name].meaning}", typed)] if typed.isdigit() else []
    return number + house_options.choices(name)


def campaign_names(ctx: Context, typed: str) -> list[str]:
    return matching(typed, [found.name for found in campaigns.of_server(ctx.db, ctx.caller.server)])


def matching(typed: str, names: Iterable[str]) -> list[str]:
    key = fold(typed)
    found = [name for name in names if key in fold(name)]
    return sorted(found, key=lambda name: not fold(name).startswith(key))[:MOST]


def _told_apart(ctx: Context, rows: list[tuple[str, bool]]) -> list[str]:
    """Each row is a name, and whether it is hidden."""
    shared = {*lookup.RESERVED, *ctx.known.shared([name for name, hidden in rows if not hidden])}
    return [
        f"{name} (hidden)" if hidden else f"{name} (visible)" if fold(name) in shared else name
        for name, hidden in rows
    ]


def _readable(ctx: Context, whose: str | None) -> Sheet | None:
    with suppress(Refusal):
        sheet = lookup.several(ctx, whose)[0] if whose else lookup.one_or_active(ctx, None)
        if knows_numbers(sheet.who, gm=ctx.is_gm):
            return sheet
    return None
