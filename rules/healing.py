"""Healing, in amounts that the table decides."""

from rules.dice.pools import Pool, as_amount, read_pool
from rules.dice.roller import Roll
from rules.errors import Refusal
from rules.events import Healed, Mend
from rules.house import HouseRules
from rules.sheet import Sheet
from rules.state import is_dead
from rules.text import fold
from rules.totals import Totals
from rules.value import Value, replace


class Care(Value, frozen=True):
    """Each amount is as typed: points, dice or "all"."""

    injury: str | None = None


def check(care: Care) -> None:
    """Refuses care that could help nobody."""
    if care.injury is None:
        raise Refusal("How much? Give injury as points, dice or “all”.")
    _read_amount(care.injury)


def obstacle(sheet: Sheet, rules: HouseRules) -> str:
    """Why this character can't be healed; empty if they can."""
    if is_dead(sheet, rules):
        return "is dead, and only the GM can bring them back"
    return ""


def heal(sheet: Sheet, care: Care, totals: Totals) -> tuple[Sheet, Healed]:
    mends: list[Mend] = []

    def mend(what: str, typed: str, missing: int) -> int:
        pool = _read_amount(typed)
        roll: Roll | None = totals.roll(f"{sheet.id}:{what}", pool) if pool else None
        points = max(0, min(roll.total, missing)) if roll else missing
        mends.append(Mend(what, points, roll))
        return points

    if care.injury is not None and sheet.kind == "minor":
        sheet = replace(sheet, hurt=sheet.hurt and not mend("hurt", care.injury, 1))
    elif care.injury is not None:
        sheet = replace(sheet, injury=sheet.injury - mend("Injury", care.injury, sheet.injury))
    return sheet, Healed(sheet.who, tuple(mends))


def _read_amount(typed: str) -> Pool | None:
    """None is all of it."""
    if fold(typed) == "all":
        return None
    pool = as_amount(read_pool(typed, points=True))
    if pool.notation.startswith("-"):
        raise Refusal("Healing can't be negative.")
    return pool
