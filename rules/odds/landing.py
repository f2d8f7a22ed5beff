"""Where a blow may land and what the guideline then leaves, as weighted outcomes."""

from collections import Counter
from functools import lru_cache
from typing import TypeAlias

from rules import assessment, body
from rules.attack import Plan
from rules.house import HouseRules
from rules.sheet import LIMBS, Landed, Limb, Location, Sheet
from rules.value import replace

# Each share of a place is weighed out of a d100.
D100_WAYS = 100
DEAD = -1
# A body, by its number; whether the blow did it harm; and the weight.
Landing: TypeAlias = tuple[int, bool, int]
# Where a blow may land, each with its share of the chance.
Places: TypeAlias = tuple[tuple[Location, int], ...]
_ANYWHERE: Places = tuple(Counter(body.LOCATION_TABLE).items())


class Bodies:
    """Numbers each distinct body, and merges those that the blows to come can't tell apart."""

    def __init__(self, sheet: Sheet, rules: HouseRules, *, aimed: bool) -> None:
        self.rules = rules
        self.aimed = aimed
        # With each sheet, whether these blows have left a limb useless.
        self.known: list[tuple[Sheet, bool]] = [(replace(sheet, injury=0), False)]
        self._numbers = {self.known[0]: 0}
        self._landings: dict[tuple[object, ...], list[Landing]] = {}
        self._final = {
            (out, lamed): self._number(replace(sheet, stamina=1, stamina_now=int(not out)), lamed)
            for out in (False, True)
            for lamed in (False, True)
        }

    def land(
        self, number: int, amount: int, plan: Plan, to_come: int, places: Places = ()
    ) -> list[Landing]:
        places = places or (
            ((plan.location, len(body.LOCATION_TABLE)),) if plan.location else _ANYWHERE
        )
        key = number, amount, places, plan.critical, plan.d100, min(to_come, 2)
        if key not in self._landings:
            self._landings[key] = self._land(number, amount, plan, to_come, places)
        return self._landings[key]

    def _land(
        self, number: int, amount: int, plan: Plan, to_come: int, places: Places
    ) -> list[Landing]:
        sheet, lamed = self.known[number]
        weights: dict[tuple[int, bool], int] = {}
        for location, faces in _alike_merged(sheet.limbs, places):
            blow = Landed("", amount, location, critical=plan.critical)
            spend = body.guideline(sheet, amount, location, critical=plan.critical)
            after = assessment.spent(sheet, blow, spend, self.rules)
            harmed, crippling = after.body_now < sheet.body_now or location in LIMBS, 0
            if after.body_now <= 0:
                weights[DEAD, True] = weights.get((DEAD, True), 0) + faces * D100_WAYS
                continue
            if location in LIMBS and not lamed:
                limb = sheet.limb(location)
                if assessment.risks_limb(sheet, blow, self.rules):
                    crippling = _crippling_rolls(
                        amount, body.limb_score(sheet, self.rules), plan.d100
                    )
                if to_come:
                    after = after.with_limb(replace(limb, damage=limb.damage + amount))
            for is_lamed, rolls in ((lamed, D100_WAYS - crippling), (True, crippling)):
                if rolls:
                    key = self._merged(after, is_lamed, to_come), harmed
                    weights[key] = weights.get(key, 0) + faces * rolls
        return [
            (after_number, harmed, weight) for (after_number, harmed), weight in weights.items()
        ]

    def _merged(self, sheet: Sheet, lamed: bool, to_come: int) -> int:
        if not to_come:
            return self._final[body.is_out(sheet), lamed]
        # A limb's total matters only for whether a later blow to it is critical.
        score, limbs = body.limb_score(sheet, self.rules), []
        for limb in () if lamed else sheet.limbs:
            worn = limb.damage > score
            damage = score + 1 if worn else limb.damage if to_come > 1 else 0
            if damage or limb.state != "sound":
                limbs.append(replace(limb, damage=damage if limb.state == "sound" else 0))
        if not self.aimed:
            limbs.sort(key=lambda limb: (limb.damage, limb.state))
            limbs = [replace(limb, location=name) for limb, name in zip(limbs, LIMBS, strict=False)]
        return self._number(replace(sheet, limbs=tuple(limbs)), lamed)

    def _number(self, sheet: Sheet, lamed: bool) -> int:
        number = self._numbers.setdefault((sheet, lamed), len(self.known))
        if number == len(self.known):
            self.known.append((sheet, lamed))
        return number


@lru_cache(maxsize=256)
def _alike_merged(limbs: tuple[Limb, ...], places: Places) -> Places:
    """Untouched limbs are alike, so one stands for them all."""
    touched = {limb.location for limb in limbs}
    spare = [at for at, _ in places if at in LIMBS and at not in touched]
    merged: Counter[Location] = Counter()
    for at, share in places:
        merged[spare[0] if at in spare else at] += share
    return tuple(merged.items())


@lru_cache(maxsize=1024)
def _crippling_rolls(amount: int, score: int, entered: int | None) -> int:
    return sum(body.cripples(entered or roll, amount, score) for roll in range(1, 101))
