"""Skills and weapons: reading them as typed, and keeping them legal."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from rules import limits
from rules.dice.parser import parse
from rules.dice.pools import as_amount, read_pool
from rules.dice.traits import LEVEL_DICE
from rules.dice.tree import Name, leaves
from rules.errors import Refusal
from rules.sheet import ATTRIBUTES, STARTER_ARMOURY, Sheet, Weapons
from rules.text import fold, quote, read_name, tidy
from rules.value import replace

_T = TypeVar("_T", int, str)
_SKILL = re.compile(
    # A number inside the name is a forgotten comma, so it doesn't match.
    r"((?:(?![ :][0-9]+ ).)+?)(?: ?[:=] ?| |(?<=[a-z])(?=[0-9]))"
    rf"([0-9]{{1,9}}|{'|'.join(LEVEL_DICE)})(?: ?d6?| dice)?",
    re.IGNORECASE | re.ASCII,
)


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
        skills[fold(name)] = name, LEVEL_DICE.get(level) or int(level)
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
    """The first reading whose damage makes sense."""
    by_name = [(name, damage) for name, damage in reversed(known) if fold(name) == fold(text)]
    dice_alone = [("Weapon", text)]
    gaps = re.finditer(" ?: ?" if ":" in text else " ", text[: limits.NAME_LENGTH + 2])
    name_then_dice = [(text[: gap.start()], text[gap.end() :]) for gap in gaps]
    for name, damage in by_name + dice_alone + name_then_dice:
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


def _read_trait_name(text: str, what: str) -> str:
    name = read_name(text, f"A {what}'s name")
    if fold(name) in LEVEL_DICE or fold(name) in map(fold, ATTRIBUTES):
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
