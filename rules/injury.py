"""The `endurance` system: resisting harm, and the Injury track."""

from bisect import bisect
from fractions import Fraction
from typing import Literal, TypeAlias

from rules.house import HouseRules
from rules.sheet import Sheet
from rules.value import replace

Band: TypeAlias = Literal["none", "minor", "serious", "severe", "critical"]
BANDS: tuple[Band, ...] = ("none", "minor", "serious", "severe", "critical")
SERIOUS_PENALTY = 1
SEVERE_PENALTY = 3


def beats(total: int, number: int) -> bool:
    """A tie fails."""
    return total > number


def verdict_of(total: int, against: int) -> Literal["won", "tied", "lost"]:
    return "won" if beats(total, against) else "lost" if beats(against, total) else "tied"


def margin(force: int, evasion: int) -> int:
    """Zero is a miss."""
    return max(force - evasion, 0)


def injury_from(threat: int, endurance: int, *, weapon: bool) -> int | None:
    """None is unscathed. Endurance blunts a weapon, but a hazard is all or nothing."""
    if beats(endurance, threat):
        return None
    return threat - max(endurance, 0) if weapon else threat


def fall_dice(metres: Fraction, rules: HouseRules) -> int:
    """The base dice cover the first two steps, and each further whole step adds one."""
    return rules.fall_base_dice + max(metres // rules.fall_step_metres - 1, 0)


def band(injury: int, rules: HouseRules) -> Band:
    return BANDS[bisect((1, rules.serious_at, rules.severe_at, rules.critical_at), injury)]


def penalty_at(injury: int, rules: HouseRules) -> int:
    """Dice off every attribute."""
    if injury >= rules.severe_at:
        return SEVERE_PENALTY + max(injury - rules.critical_at, 0)
    return SERIOUS_PENALTY if injury >= rules.serious_at else 0


def death_at(sheet: Sheet, rules: HouseRules) -> int:
    """The Injury that takes the lowest attribute to zero."""
    lowest = min(sheet.attributes)
    if lowest <= SERIOUS_PENALTY:
        return rules.serious_at
    if lowest <= SEVERE_PENALTY:
        return rules.severe_at
    return rules.critical_at + lowest - SEVERE_PENALTY


def keeps_injury(sheet: Sheet, rules: HouseRules) -> bool:
    return rules.uses_injury and sheet.kind != "minor"


def penalty(sheet: Sheet, rules: HouseRules) -> int:
    return penalty_at(sheet.injury, rules) if keeps_injury(sheet, rules) else 0


def attributes_now(sheet: Sheet, rules: HouseRules) -> tuple[int, ...]:
    lost = penalty(sheet, rules)
    return tuple([max(dice - lost, 0) for dice in sheet.attributes]) if lost else sheet.attributes


def endure(sheet: Sheet, injury: int | None) -> Sheet:
    """The sheet after its Endurance roll. A minor character is hurt at best."""
    if sheet.kind != "minor":
        return replace(sheet, injury=sheet.injury + injury) if injury else sheet
    if injury is None:
        return replace(sheet, hurt=True)
    return replace(sheet, slain_by=sheet.slain_by or "a failed Endurance roll")
