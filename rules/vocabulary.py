"""What names mean on one sheet, as it now is."""

import re
from functools import lru_cache

from rules import injury, limits
from rules.dice.parser import normalise
from rules.dice.traits import Trait, Traits
from rules.errors import Refusal
from rules.house import HouseRules
from rules.sheet import ATTRIBUTES, Sheet, Weapons

_PLAIN_D6 = re.compile(r"([0-9]+)d6")


def traits_of(sheet: Sheet | None, rules: HouseRules, armoury: Weapons | None = None) -> Traits:
    """Attributes and skills after penalties. Given an armoury, weapons too."""
    if sheet is None:
        return _traits("", (), (), 0, 0, armoury or (), ())
    lost = injury.penalty(sheet, rules)
    # Past this every pool is empty, so one cached vocabulary serves.
    lost = min(lost, limits.TRAIT_DICE)
    arms = ((), ()) if armoury is None else (armoury, sheet.weapons)
    skills_lost = lost if rules.penalty_hits_skills else 0
    return _traits(sheet.name, sheet.attributes, sheet.skills, lost, skills_lost, *arms)


def own_trait(sheet: Sheet, typed: str) -> str:
    """The full name of one of its attributes or skills."""
    trait = traits_of(sheet, HouseRules()).find(normalise(typed))
    if not trait.from_sheet:
        raise Refusal(f"{trait.name} is a level. Name an attribute or a skill.")
    return trait.name


def default_evasion(sheet: Sheet, *, against_attacker: bool) -> str:
    chosen = sheet.defence if against_attacker else ""
    if chosen and (chosen in ATTRIBUTES or sheet.skill(chosen)):
        return chosen
    names = ("Evade", "Parry") if against_attacker else ("Evade",)
    known = {name: dice for name in names if (dice := sheet.skill(name))}
    return max(known, key=known.__getitem__, default="Agility")


def default_attack(sheet: Sheet) -> str:
    return "Strike" if sheet.skill("Strike") else "Strength"


@lru_cache(maxsize=1024)
def _traits(
    owner: str,
    attributes: tuple[int, ...],
    skills: tuple[tuple[str, int], ...],
    lost: int,
    skills_lost: int,
    armoury: Weapons,
    weapons: Weapons,
) -> Traits:
    # Weapons come last: where damage is asked for, Sword is the weapon and not the skill.
    return Traits(
        (
            *(Trait(name, max(dice - skills_lost, 0)) for name, dice in skills),
            *(
                Trait(name, max(dice - lost, 0))
                for name, dice in zip(ATTRIBUTES, attributes, strict=False)
            ),
            *(_weapon(name, damage, from_sheet=False) for name, damage in armoury),
            *(_weapon(name, damage, from_sheet=True) for name, damage in weapons),
        ),
        owner,
    )


def _weapon(name: str, damage: str, *, from_sheet: bool) -> Trait:
    plain = _PLAIN_D6.fullmatch(damage)
    return Trait(name, int(plain[1]) if plain else 0, damage, from_sheet)
