"""Which wounds are still open. Healing lowers a score, and is taken to mend the oldest first."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from rules import body
from rules.house import HouseRules
from rules.injury import keeps_injury
from rules.sheet import LIMBS, Sheet, Wound
from rules.value import Value, replace


class Mending(Value, frozen=True):
    wound: Wound
    progress: Literal["open", "partly healed", "healed"] = "open"
    # The Body that it still costs.
    body: int = 0


def mending(sheet: Sheet, wounds: Sequence[Wound], rules: HouseRules) -> tuple[Mending, ...]:
    left: Counter[str] = Counter({limb.location: limb.damage for limb in sheet.limbs})
    # A blow that waits has done its Injury, but is no wound yet.
    left["injury"] = max(0, sheet.injury - sum(blow.amount for blow in sheet.waiting))
    left["body"] = sheet.body - sheet.body_now
    newest_first = []
    for wound in reversed(wounds):
        costs = _costs(sheet, wound, rules)
        still = {score: min(cost, left[score]) for score, cost in costs.items()}
        left.subtract(still)
        now = Mending(wound, body=still.get("body", 0))
        if still != costs:
            now = replace(now, progress="partly healed" if any(still.values()) else "healed")
        newest_first.append(now)
    return tuple(reversed(newest_first))


def _costs(sheet: Sheet, wound: Wound, rules: HouseRules) -> dict[str, int]:
    costs = {"injury": wound.amount} if keeps_injury(sheet, rules) else {}
    if wound.location and body.keeps_body(sheet, rules):
        whole = body.body_lost(sheet, wound.amount, wound.location, body.NOTHING, rules)
        costs["body"] = whole if wound.body is None else wound.body
        if wound.location in LIMBS:
            costs[wound.location] = wound.amount
    return costs
