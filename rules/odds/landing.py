"""Where a blow may land and what the guideline then leaves, as weighted outcomes."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import TypeAlias

from rules import assessment, body
from rules.anatomy import limbs_of, plan_of
from rules.armour import points_at
from rules.attack import Plan
from rules.house import HouseRules
from rules.sheet import Landed, Limb, Location, Sheet
from rules.value import replace

# Each share of a place is weighed out of a d100.
D100_WAYS = 100
DEAD = -1
# A body, by its number; whether the blow did it harm; and the weight.
Landing: TypeAlias = tuple[int, bool, int]
# Where a blow may land, each with its share of the chance.
Places: TypeAlias = tuple[tuple[Location, int], ...]


class Bodies:
    """Numbers each distinct body, and merges those that the blows to come can't tell apart."""

    def __init__(self, sheet: Sheet, rules: HouseRules, *, aimed: bool) -> None:
        self.rules = rules
        self.aimed = aimed
        shape = plan_of(sheet, rules)
        self._limbs = shape.of_kind("limb")
        self._anywhere: Places = tuple(Counter(shape.table).items())
        # Limbs that no blow can tell apart. Piercing never makes equal armour unequal.
        peers = defaultdict(list)
        for at in self._limbs:
            peers[shape.table.count(at), points_at(sheet, at, shape)].append(at)
        self._peers = tuple(map(tuple, peers.values()))
        sheet = replace(sheet, limbs=limbs_of(sheet, rules))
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
            ((plan.location, len(body.LOCATION_TABLE)),) if plan.location else self._anywhere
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
        for location, faces in _alike_merged(sheet.limbs, places, self._peers):
            blow = Landed("", amount, location, critical=plan.critical)
            spend = body.guideline(
                sheet, amount, location, critical=plan.critical, rules=self.rules
            )
            after = assessment.spent(sheet, blow, spend, self.rules)
            harmed, crippling = after.body_now < sheet.body_now or location in self._limbs, 0
            if after.body_now <= 0:
                weights[DEAD, True] = weights.get((DEAD, True), 0) + faces * D100_WAYS
                continue
            if location in self._limbs and not lamed:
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
            worst_last = sorted(limbs, key=lambda limb: (limb.damage, limb.state))
            limbs = [
                replace(limb, location=name)
                for peers in self._peers
                for limb, name in zip(
                    (x for x in worst_last if x.location in peers), peers, strict=False
                )
            ]
        return self._number(replace(sheet, limbs=tuple(limbs)), lamed)

    def _number(self, sheet: Sheet, lamed: bool) -> int:
        number = self._numbers.setdefault((sheet, lamed), len(self.known))
        if number == len(self.known):
            self.known.append((sheet, lamed))
        return number


@lru_cache(maxsize=256)
def _alike_merged(
    limbs: tuple[Limb, ...], places: Places, peers: tuple[tuple[Location, ...], ...]
) -> Places:
    """Untouched peers are alike, so one stands for them all."""
    open_to = dict(places).keys() - {limb.location for limb in limbs}
    spares = ([at for at in group if at in open_to] for group in peers)
    stands_for = {at: spare[0] for spare in spares for at in spare}
    merged: Counter[Location] = Counter()
    for at, share in places:
        merged[stands_for.get(at, at)] += share
    return tuple(merged.items())


@lru_cache(maxsize=1024)
def _crippling_rolls(amount: int, score: int, entered: int | None) -> int:
    return sum(body.cripples(entered or roll, amount, score) for roll in range(1, 101))
