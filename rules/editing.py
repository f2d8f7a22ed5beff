"""Writing on a sheet: what is legal, and what changed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from rules import limits
from rules.body import is_out
from rules.dice.parser import parse
from rules.dice.pools import as_amount, read_pool
from rules.dice.traits import LEVELS
from rules.dice.tree import Name, leaves
from rules.errors import Refusal
from rules.sheet import ATTRIBUTES, LIMBS, STARTER_ARMOURY, Kind, Sheet, Weapons, spoken
from rules.text import fold, quote, read_name, signed, tidy
from rules.value import Value, replace

_T = TypeVar("_T", int, str)
_LEVEL_DICE = {fold(level.name): level.dice for level in LEVELS}
_SKILL = re.compile(
    # A number inside the name is a forgotten comma, so it doesn't match.
    r"((?:(?![ :][0-9]+ ).)+?)(?: ?[:=] ?| |(?<=[a-z])(?=[0-9]))"
    rf"([0-9]{{1,9}}|{'|'.join(_LEVEL_DICE)})(?: ?d6?| dice)?",
    re.IGNORECASE | re.ASCII,
)


class Fields(Value, frozen=True):
    """What to write. None leaves a field as it is."""

    name: str | None = None
    attributes: tuple[int | None, ...] = (None,) * 6
    skills: str | None = None
    martial: int | None = None
    body: int | None = None
    stamina: int | None = None
    helm: int | None = None
    kind: Kind | None = None
    auto_assess: bool | None = None
    away: bool | None = None


def write(sheet: Sheet, fields: Fields) -> Sheet:
    attributes = tuple(
        old if new is None else limits.within(name, new, 1, limits.TRAIT_DICE)
        for name, old, new in zip(ATTRIBUTES, sheet.attributes, fields.attributes, strict=True)
    )
    sheet = replace(sheet, attributes=attributes)
    if fields.name is not None:
        sheet = replace(sheet, name=read_name(fields.name))
    if fields.skills is not None:
        sheet = with_skills(sheet, read_skills(fields.skills))
    if fields.martial is not None:
        martial = limits.within("Martial", fields.martial, 0, limits.MARTIAL_DICE)
        sheet = replace(sheet, martial=martial)
    if fields.body is not None:
        # Damage already taken stays taken.
        body = limits.within("Body", fields.body, 1, limits.SCORE)
        sheet = replace(sheet, body=body, body_now=sheet.body_now + body - sheet.body)
    if fields.stamina is not None:
        sheet = _with_stamina(sheet, limits.within("Stamina", fields.stamina, 0, limits.SCORE))
    if fields.helm is not None:
        sheet = replace(sheet, helm=limits.within("A helm", fields.helm, 0, limits.SCORE))
    if fields.kind is not None and fields.kind != sheet.kind:
        sheet = _as_kind(sheet, fields.kind)
    if fields.auto_assess is not None:
        sheet = replace(sheet, auto_assess=fields.auto_assess)
    return sheet if fields.away is None else replace(sheet, away=fields.away)


def read_skills(text: str) -> list[tuple[str, int]]:
    """Reads "Evade 6, Parry: 4"."""
    parts = [part for part in map(tidy, re.split("[,;\n]", text)) if part]
    limits.at_most(len(parts), limits.SKILLS, "skills on a sheet")
    skills: dict[str, tuple[str, int]] = {}
    for part in parts:
        found = _SKILL.fullmatch(part) if len(part) < 2 * limits.NAME_LENGTH else None
        if not found:
            raise Refusal(f"I can't read the skill {quote(part)}. Write them as: Evade 6, Parry 4.")
        name, level = found[1], found[2].lower()
        if fold(name) in skills:
            raise Refusal(f"The skill {quote(name)} is there twice.")
        skills[fold(name)] = name, _LEVEL_DICE.get(level) or int(level)
    return list(skills.values())


def with_skills(sheet: Sheet, skills: Sequence[tuple[str, int]]) -> Sheet:
    """Zero dice removes one."""
    legal = [
        (name, limits.within(f"The dice for {quote(name)}", dice, 0, limits.TRAIT_DICE) or None)
        for name, dice in skills
    ]
    return replace(sheet, skills=_with_entries(sheet.skills, legal, "skill", limits.SKILLS))


def with_weapons(weapons: Weapons, typed: Sequence[tuple[str, str]]) -> Weapons:
    """A bare number is d6, and zero removes one."""
    legal = [(name, _read_damage(damage)) for name, damage in typed]
    return _with_entries(weapons, legal, "weapon", limits.WEAPONS)


def read_weapons(text: str, known: Weapons = STARTER_ARMOURY) -> Weapons:
    """Reads "Spear, Claws 2d8": each a known weapon, a name with dice, or dice alone."""
    parts = [part for part in map(tidy, re.split("[,;\n]", text)) if part]
    limits.at_most(len(parts), limits.WEAPONS, "weapons")
    weapons = with_weapons((), [_read_weapon(part, known) for part in parts])
    if len(weapons) < len(parts):
        raise Refusal("One of the weapons is there twice.")
    return weapons


def _read_weapon(text: str, known: Weapons) -> tuple[str, str]:
    readings = [(name, damage) for name, damage in reversed(known) if fold(name) == fold(text)]
    gaps = list(re.finditer(" ?: ?" if ":" in text else " ", text[: limits.NAME_LENGTH + 2]))
    for name, damage in [
        *readings,
        ("Weapon", text),
        *((text[: g.start()], text[g.end() :]) for g in gaps),
    ]:
        with suppress(Refusal):
            if _read_damage(damage):
                return name, damage
    raise Refusal(f"I can't read the weapon {quote(text)}. Give a name and dice, as in Claws 4.")


@lru_cache(maxsize=256)
def _read_damage(text: str) -> str | None:
    notation = as_amount(read_pool(text)).notation
    # Standard notation can be longer than what was typed, and has to read back.
    read_pool(notation)
    return None if notation == "0d6" else notation


def particulars(sheet: Sheet) -> tuple[str, ...]:
    """What sets a new sheet apart from a blank one."""
    blank = _facts(Sheet(0, sheet.name, sheet.kind, auto_assess=sheet.kind != "player"))
    return tuple(
        f"{label} {value}" for label, value in _facts(sheet).items() if value != blank.get(label)
    )


def differences(before: Sheet, after: Sheet) -> tuple[str, ...]:
    return changed_facts(_facts(before), _facts(after))


def changed_facts(old: dict[str, str], new: dict[str, str]) -> tuple[str, ...]:
    return tuple(
        f"{label}: {old.get(label, 'none')} → {new.get(label, 'none')}"
        for label in old | new
        if old.get(label) != new.get(label)
    )


def _facts(sheet: Sheet) -> dict[str, str]:
    facts: dict[str, str | int] = {
        "Name": sheet.name,
        "Kind": sheet.kind,
        **dict(zip(ATTRIBUTES, sheet.attributes, strict=True)),
        **{f"{name} skill": dice for name, dice in sheet.skills},
        **{f"{name} damage": damage for name, damage in sheet.weapons},
        "Martial": sheet.martial,
        "Injury": "hurt" if sheet.hurt and sheet.kind == "minor" else sheet.injury,
        "Body": f"{signed(sheet.body_now)}/{sheet.body}",
        "Stamina": f"{sheet.stamina_now}/{sheet.stamina}",
        "Helm": sheet.helm,
        **{spoken(name).capitalize(): sheet.limb(name).state for name in LIMBS},
        "Conditions": ", ".join(sheet.conditions) or "none",
        "Auto-assess": "on" if sheet.auto_assess else "off",
        "Away": "yes" if sheet.away else "no",
    }
    return {label: str(value) for label, value in facts.items()}


def _with_stamina(sheet: Sheet, stamina: int) -> Sheet:
    """A new maximum neither knocks a character out nor wakes one."""
    left = 0 if is_out(sheet) else min(stamina, max(1, sheet.stamina_now + stamina - sheet.stamina))
    return replace(sheet, stamina=stamina, stamina_now=left)


def _as_kind(sheet: Sheet, kind: Kind) -> Sheet:
    if kind != "player":
        return replace(sheet, kind=kind, owner=None, auto_assess=True)
    if sheet.hidden:
        raise Refusal("A player character can't be hidden. Reveal it first.")
    return replace(sheet, kind=kind, group="", auto_assess=False)


def _read_trait_name(text: str, what: str) -> str:
    name = read_name(text, f"A {what}'s name")
    if fold(name) in _LEVEL_DICE or fold(name) in map(fold, ATTRIBUTES):
        raise Refusal(f"{name} is an attribute or a level, so it can't name a {what}.")
    try:
        is_dice = not any(isinstance(part, Name) for part in leaves(parse(name)))
    except Refusal:
        is_dice = fold(name)[0] in "=+-−()*/"
    if is_dice:
        raise Refusal(f"{quote(name)} would be read as dice, so it can't name a {what}.")
    return name


def _with_entries(
    entries: tuple[tuple[str, _T], ...], new: Sequence[tuple[str, _T | None]], what: str, most: int
) -> tuple[tuple[str, _T], ...]:
    by_key = {fold(known): (known, old) for known, old in entries}
    for typed, value in new:
        name = _read_trait_name(typed, what)
        key = fold(name)
        if value is not None:
            by_key[key] = by_key[key][0] if key in by_key else name, value
        elif by_key.pop(key, None) is None:
            raise Refusal(f"There is no {what} called {quote(name)} to remove.")
    limits.at_most(len(by_key), most, f"{what}s")
    return tuple(by_key.values())
