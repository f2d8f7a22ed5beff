"""What autocomplete offers. Each suggestion is one that its command accepts."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import TypeAlias

from data.context import Context
from data.db import campaigns
from data.visibility import candidates, lookup
from data.visibility.candidates import Fits
from data.visibility.lookup import PARTY
from data.visibility.permissions import require_manager
from rules import house_options
from rules.dice.pools import as_amount, read_adjusted, read_pool, read_with_note
from rules.dice.traits import NO_TRAITS, Traits
from rules.errors import Refusal
from rules.sheet import Sheet, Weapons
from rules.state import can_act
from rules.text import fold, similar
from rules.vocabulary import traits_of

# A value, or a value with a few words about it.
Offer: TypeAlias = str | tuple[str, str]
MOST = 25
_GROUPS = 5
# This many names are looked at for those that fit.
_CONSIDERED = 100
# A misspelling is compared with this many names on either side of it, however many there are.
_NEIGHBOURS = 60


def characters(ctx: Context, typed: str, *, fits: Fits = candidates.anyone) -> list[str]:
    """Player characters first."""
    sheets = filter(None, map(ctx.known.get, _named_like(ctx, fold(typed))))
    found = list(islice((sheet for sheet in sheets if fits(ctx, [sheet])), MOST))
    shared = {*lookup.RESERVED, *ctx.known.shared([s.name for s in found if not s.hidden])}
    return [
        f"{s.name} (hidden)"
        if s.hidden
        else f"{s.name} (visible)"
        if fold(s.name) in shared
        else s.name
        for s in found
    ]


def lists(
    ctx: Context, typed: str, *, fits: Fits = candidates.anyone, whole_groups: bool = False
) -> list[str]:
    """Completes the last name of a list, offering groups and the party too."""
    done, comma, last = typed.rpartition(",")
    groups = [f"{group} (group)" for group in ctx.known.of_groups_from(fold(last), _GROUPS)]
    names = []
    for group in [PARTY] * PARTY.startswith(fold(last)) + groups:
        with suppress(Refusal):
            if fits(ctx, lookup.several(ctx, group, whole_groups=whole_groups)):
                names.append(group)
    names += characters(ctx, last, fits=fits)
    if not comma:
        return names
    taken = {fold(part) for part in done.split(",")}
    whole = [name for name in characters(ctx, typed, fits=fits) if fold(typed) in fold(name)]
    return whole + [f"{done.strip()}, {name}" for name in names if fold(name) not in taken]


def dice(ctx: Context, typed: str, character: str | None) -> list[Offer]:
    known = traits_of(_readable(ctx, character), ctx.rules)
    return _traits(known, typed, lambda: read_with_note(typed, known))


def force(_: Context, typed: str) -> list[Offer]:
    return _traits(NO_TRAITS, typed, lambda: as_amount(read_pool(typed)))


def damage(ctx: Context, typed: str, attacker: str | None, target: str | None) -> list[Offer]:
    known = _shared_traits(ctx, _attackers(ctx, attacker, target), ctx.campaign.armoury)
    return _traits(known, typed, lambda: as_amount(read_pool(typed, known)))


def attack(ctx: Context, typed: str, attacker: str | None, target: str | None) -> list[Offer]:
    attackers = _attackers(ctx, attacker, target)
    known = _shared_traits(ctx, attackers)
    return _traits(
        known, typed, lambda: read_adjusted(typed, known, "Average" if attackers else "")
    )


def resistance(ctx: Context, typed: str, target: str | None) -> list[Offer]:
    targets = lookup.several(ctx, target, spare_dead=True) if target else []
    if not candidates.readable(ctx, targets):
        return []
    known = _shared_traits(ctx, targets)
    return _traits(known, typed, lambda: read_adjusted(typed, known, "Average"))


def opposition(ctx: Context, typed: str, *, fits: Fits = candidates.anyone) -> list[str]:
    name, colon, trait = typed.rpartition(":")
    if not colon:
        rivals = characters(
            ctx, typed, fits=lambda c, one: can_act(one[0], c.rules) and fits(c, one)
        )
        return matching(typed, NO_TRAITS.names()) + [f"{rival}: Strength" for rival in rivals]
    rival = lookup.one(ctx, name)
    names = traits_of(_readable(ctx, name) or Sheet(0, rival.name), ctx.rules).by_key.values()
    offered = matching(trait, [known.name for known in names if known.from_sheet])
    return [f"{name.strip()}: {known}" for known in offered]


def entries_of(ctx: Context, typed: str, whose: str | None, *, weapons: bool) -> list[str]:
    """The skills or weapons already on a sheet."""
    sheet = _readable(ctx, whose)
    entries = (sheet.weapons if weapons else sheet.skills) if sheet else ()
    usual = [name for name, _ in ctx.campaign.armoury] if weapons else ["Evade", "Parry", "Strike"]
    return matching(typed, dict.fromkeys([*(name for name, _ in entries), *usual]))


def armoury(ctx: Context, typed: str) -> list[Offer]:
    damages = dict(ctx.campaign.armoury)
    return [(name, damages[name]) for name in matching(typed, damages)]


def conditions(ctx: Context, typed: str, target: str | None) -> list[str]:
    sheets = lookup.several(ctx, target or "")
    shared = [c for c in sheets[0].conditions if all(c in sheet.conditions for sheet in sheets)]
    return matching(typed, shared + ["all"] * any(sheet.conditions for sheet in sheets))


def house_rules(ctx: Context, typed: str) -> list[Offer]:
    return [
        (name, f"now {house_options.shown(ctx.rules, name)}: {option.meaning}")
        for name, option in house_options.OPTIONS.items()
        if fold(typed) in fold(f"{name} {option.meaning}")
    ]


def rule_values(ctx: Context, typed: str, rule: str | None) -> list[Offer]:
    name = house_options.read_option(rule or "")
    option = house_options.OPTIONS[name]
    hints = {value: label.partition(": ")[2] for label, value in house_options.choices(name)}
    if option.words is None:
        number = typed if typed.isdigit() else str(getattr(ctx.rules, name) + 1)
        hints = {number: f"or any from {option.lowest} to {option.highest}"} | hints
    offers: list[Offer] = []
    for value, hint in hints.items():
        with suppress(Refusal):
            if house_options.with_option(ctx.rules, name, value) != ctx.rules:
                offers.append((value, hint))
    return offers


def campaign_names(ctx: Context, typed: str, *, default_too: bool = True) -> list[str]:
    require_manager(ctx)
    found = campaigns.of_server(ctx.db, ctx.caller.server)
    return matching(typed, [campaign.name for campaign in found[0 if default_too else 1 :]])


def matching(typed: str, names: Iterable[str]) -> list[str]:
    key = fold(typed)
    found = [name for name in names if key in fold(name)]
    return sorted(found, key=lambda name: not fold(name).startswith(key))[:MOST]


def _named_like(ctx: Context, key: str) -> Iterable[int]:
    found = ctx.known.of_players_from(key, _CONSIDERED) | ctx.known.from_(key, _CONSIDERED)
    if key and not found:
        found = ctx.known.containing(key, _CONSIDERED)
    if key and not found:
        near = ctx.known.around(key, _NEIGHBOURS)
        close = similar(key, set(near.values()), MOST)
        found = {number: name for number, name in near.items() if name in close}
    return found


def _traits(known: Traits, typed: str, read_typed: Callable[[], object]) -> list[Offer]:
    first = sorted(known.by_key.values(), key=lambda t: (not t.notation, not t.from_sheet))
    by_name = {trait.name: trait.notation or f"{trait.dice}d6" for trait in first}
    names = matching(typed, by_name)
    offered: list[Offer] = [(name, by_name[name]) for name in names]
    if typed.strip() and not any(fold(name).startswith(fold(typed)) for name in names):
        # Dice come first as typed, so that Enter doesn't swap them for a name.
        with suppress(Refusal):
            read_typed()
            offered.insert(0, typed)
    return offered


def _shared_traits(ctx: Context, sheets: list[Sheet], weapons: Weapons | None = None) -> Traits:
    if not sheets:
        return traits_of(None, ctx.rules, weapons)
    first, *others = (traits_of(sheet, ctx.rules, weapons) for sheet in sheets)
    shared = (t for key, t in first.by_key.items() if all(key in o.by_key for o in others))
    return Traits(shared) if others else first


def _attackers(ctx: Context, attacker: str | None, target: str | None) -> list[Sheet]:
    """As a blow would take them."""
    with suppress(Refusal):
        if attacker:
            named = lookup.several(ctx, attacker)
            return named if candidates.readable(ctx, named) else []
        if not (ctx.is_gm or (target and any(map(ctx.owns, lookup.several(ctx, target))))):
            return [lookup.one_or_active(ctx, None)]
    return []


def _readable(ctx: Context, whose: str | None) -> Sheet | None:
    with suppress(Refusal):
        sheet = lookup.one_or_active(ctx, whose or None)
        if candidates.readable(ctx, [sheet]):
            return sheet
    return None
