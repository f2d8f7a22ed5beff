"""The `body` system: where a blow lands, what buys it off, and what it costs."""

from rules.house import HouseRules
from rules.sheet import LIMBS, Location, Sheet
from rules.value import Value, replace

HEAD_MULTIPLIER = 5
LIMB_DIVISOR = 5
TURNS_PER_MINUTE = 3
# What each face of the d10 strikes.
LOCATION_TABLE: tuple[Location, ...] = ("head", *("chest",) * 5, *LIMBS)
_ROUNDING = {"down": 0, "nearest": LIMB_DIVISOR // 2, "up": LIMB_DIVISOR - 1}


class Spend(Value, frozen=True):
    stamina: int = 0
    helm: bool = False


NOTHING = Spend()


def keeps_body(sheet: Sheet, rules: HouseRules) -> bool:
    """In `combined`, the Endurance roll alone decides for a minor character."""
    return rules.uses_body and not (rules.uses_injury and sheet.kind == "minor")


def is_bleeding(sheet: Sheet, rules: HouseRules) -> bool:
    return sheet.body_now <= 0 and keeps_body(sheet, rules)


def is_out(sheet: Sheet) -> bool:
    return sheet.stamina > 0 and sheet.stamina_now == 0


def bleed(sheet: Sheet, turns: int) -> Sheet:
    return replace(sheet, body_now=sheet.body_now - turns)


def most_spend(sheet: Sheet, amount: int, location: Location, *, critical: bool) -> Spend:
    """All that could legally be set against a blow."""
    stamina = 0 if critical or location in LIMBS else min(amount, sheet.stamina_now)
    return Spend(stamina, helm=location == "head" and sheet.helm > 0)


def spends(most: Spend, amount: int) -> list[Spend]:
    """Every different way to meet a blow. A helm with nothing left to stop is none."""
    bare = [Spend(points) for points in range(most.stamina + 1)]
    return bare + [Spend(s.stamina, helm=True) for s in bare if most.helm and s.stamina < amount]


def stopped_by_helm(sheet: Sheet, amount: int, spend: Spend) -> int:
    return min(sheet.helm, amount - spend.stamina) if spend.helm else 0


def body_lost(
    sheet: Sheet, amount: int, location: Location, spend: Spend, rules: HouseRules
) -> int:
    if location in LIMBS:
        return (amount + _ROUNDING[rules.limb_rounding]) // LIMB_DIVISOR
    left = amount - spend.stamina - stopped_by_helm(sheet, amount, spend)
    return left * HEAD_MULTIPLIER if location == "head" else left


def guideline(sheet: Sheet, amount: int, location: Location, *, critical: bool) -> Spend:
    """What a living character is advised to spend."""
    most = most_spend(sheet, amount, location, critical=critical)
    freely = min(most.stamina, max(sheet.stamina_now - 1, 0))
    if location == "head":
        spend = Spend(freely, helm=most.helm and amount > freely)
        left = amount - freely - stopped_by_helm(sheet, amount, spend)
        ends_at, last_point_saves = sheet.body_now - HEAD_MULTIPLIER * left, HEAD_MULTIPLIER
    elif location == "chest" and not amount < sheet.body_now >= sheet.body:
        half = -(-sheet.body // 2)
        spend = Spend(min(freely, max(amount - (sheet.body_now - half), 0)))
        ends_at, last_point_saves = sheet.body_now - amount + spend.stamina, 1
    else:
        return NOTHING
    if -last_point_saves < ends_at <= 0 and spend.stamina < most.stamina:
        return replace(spend, stamina=spend.stamina + 1)
    return spend


def limb_score(sheet: Sheet, rules: HouseRules) -> int:
    return sheet.body if rules.limb_body == "maximum" else sheet.body_now


def is_worn(sheet: Sheet, location: Location, rules: HouseRules) -> bool:
    """A limb so damaged that every blow to it is critical."""
    return location in LIMBS and sheet.limb(location).damage > limb_score(sheet, rules)


def cripples(d100: int, amount: int, score: int) -> bool:
    """Under amount × 100 ÷ score, unrounded. With no score left, any roll does."""
    return d100 * score < amount * 100
