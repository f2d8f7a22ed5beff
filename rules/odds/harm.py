"""The chances of each end to a run of blows on one character."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from rules import assessment, blows, body, injury
from rules.attack import Plan, footing, plan_fall
from rules.dice.pools import Pool
from rules.dice.tree import Number
from rules.house import HouseRules
from rules.odds.landing import DEAD, WAYS, Bodies
from rules.odds.pools import PAIR_STEPS, Budget, Die, cost, distribution, explodes, spread
from rules.sheet import LIMBS, Sheet
from rules.state import is_dead
from rules.value import Value, replace

Planner: TypeAlias = Callable[[Sheet], Plan]
# What Endurance had to beat, and what got through, with its weight.
Harms: TypeAlias = list[tuple[int, int, int]]
# The worst that has happened so far, in rising order.
_MISSED, _UNSCATHED, _HARMED = range(3)
# Stands for a miss as a threat, and for unscathed as an amount.
_NONE = -1
_ZERO = Pool(Number(0), "0")
# No footing roll has more dice than an attribute.
_FOOTING_WAYS = 6**10
# The budget's cost of landing one amount on one body. The last blow keeps less of the result.
_LANDING_STEPS, _LAST_LANDING_STEPS = 25, 6


class Odds(Value, frozen=True):
    """`ends` are exclusive and add up to 1. The other two are among those who live."""

    ends: dict[str, Fraction]
    unconscious: Fraction
    limb_useless: Fraction
    # Up to and including a fatal blow.
    injury: Fraction
    cut_off: bool


class _Fate(NamedTuple):
    injury: int
    # Its number in `Bodies`.
    body: int
    mark: int
    falling: bool = False


_DEAD = _Fate(0, DEAD, _HARMED)


def harm_odds(
    target: Sheet, planners: Sequence[Planner], rules: HouseRules, budget: Budget
) -> Odds:
    first = planners[0](target)
    run = _Run(_as_if_assessed(target, rules), rules, budget, aimed=first.location is not None)
    ledge = first.ledge
    steps = [(planner, False) for planner in planners]
    if ledge:
        steps.append((lambda sheet: plan_fall(ledge, sheet, rules), True))
    for done, (planner, only_falling) in enumerate(steps, 1):
        run.strike(planner, to_come=len(steps) - done, only_falling=only_falling)
    return run.odds()


def _as_if_assessed(sheet: Sheet, rules: HouseRules) -> Sheet:
    for blow in sheet.waiting:
        sheet = assessment.spent(sheet, blow, assessment.recommended(sheet, blow, rules), rules)
        if blow.location in LIMBS:
            limb = sheet.limb(blow.location)
            sheet = sheet.with_limb(replace(limb, damage=limb.damage + blow.amount))
    return replace(sheet, waiting=())


class _Run:
    """Whole-number weights over one denominator, collapsed after every blow."""

    def __init__(self, sheet: Sheet, rules: HouseRules, budget: Budget, *, aimed: bool) -> None:
        self.sheet, self.rules, self.budget = sheet, rules, budget
        self.bodies = Bodies(sheet, rules, aimed=aimed)
        self.lands = body.keeps_body(sheet, rules)
        self.minor = rules.uses_injury and sheet.kind == "minor"
        self.fatal = (
            injury.death_at(sheet, rules) if injury.keeps_injury(sheet, rules) else math.inf
        )
        self.fates = {_DEAD if is_dead(sheet, rules) else _Fate(sheet.injury, 0, _MISSED): 1}
        self.ways = 1
        self.injury = Fraction(0)
        self.cut_off = False
        self._harms: dict[object, tuple[Harms, int]] = {}
        self._threats: dict[object, Die] = {}

    def strike(self, planner: Planner, *, to_come: int, only_falling: bool) -> None:
        struck = {f for f in self.fates if f != _DEAD and (f.falling or not only_falling)}
        plans = {key: planner(self._sheet_at(*key)) for key in set(map(self._condition, struck))}
        harms = {key: self._harms_of(plan) for key, plan in plans.items()}
        self._charge(struck, max((len(found) for found, _ in harms.values()), default=0), to_come)
        ways = math.lcm(*(total for _, total in harms.values())) * WAYS * _FOOTING_WAYS
        after: dict[_Fate, int] = defaultdict(int)
        injured = 0
        for fate, weight in self.fates.items():
            if fate not in struck:
                after[fate] += weight * ways
                continue
            key = self._condition(fate)
            found, total = harms[key]
            share = weight * (ways // total)
            injured += share * sum(amount * count for _, amount, count in found if amount > 0)
            for end, count in self._ends(fate, found, plans[key], to_come).items():
                after[_Fate(*end)] += share // (WAYS * _FOOTING_WAYS) * count
        self.injury += Fraction(injured, self.ways * ways) if self.fatal != math.inf else 0
        common = math.gcd(*after.values())
        self.fates = {fate: weight // common for fate, weight in after.items() if weight}
        self.ways = self.ways * ways // common

    def _ends(
        self, fate: _Fate, harms: Harms, plan: Plan, to_come: int
    ) -> dict[tuple[int, int, int, bool], int]:
        ends: dict[tuple[int, int, int, bool], int] = defaultdict(int)
        for threat, amount, count in harms:
            if threat == _NONE:
                ends[fate.injury, fate.body, fate.mark, False] += count * WAYS * _FOOTING_WAYS
                continue
            points = fate.injury + (max(amount, 0) if self.rules.uses_injury else 0)
            if points >= self.fatal or (self.minor and amount != _NONE):
                ends[_DEAD] += count * WAYS * _FOOTING_WAYS
                continue
            injured = self.minor or points > fate.injury
            falls = self._falls(points, threat) if plan.ledge else 0
            landings = [(fate.body, False, WAYS)]
            if self.lands and amount > 0:
                landings = self.bodies.land(fate.body, amount, plan, to_come)
            for number, harmed, share in landings:
                if number == DEAD:
                    ends[_DEAD] += count * share * _FOOTING_WAYS
                    continue
                mark = _HARMED if injured or harmed else max(fate.mark, _UNSCATHED)
                ends[points, number, mark, False] += count * share * (_FOOTING_WAYS - falls)
                if falls:
                    ends[points, number, mark, True] += count * share * falls
        return ends

    def _charge(self, struck: set[_Fate], harms: int, to_come: int) -> None:
        bodies = len({fate.body for fate in struck}) if self.lands else 0
        per_body = _LANDING_STEPS if to_come else _LAST_LANDING_STEPS
        steps = harms * (len(struck) * (2 if self.lands else 1) + bodies * per_body)
        # Later blows cost no less than this one, so a hopeless run is refused before it starts.
        self.budget.afford(steps * max(to_come, 1))
        self.budget.spend(steps)

    def _condition(self, fate: _Fate) -> tuple[int, bool]:
        """All that a blow's pools depend on: the least Injury with this penalty, and being out."""
        rules, points = self.rules, fate.injury if self.rules.uses_injury else 0
        starts = (0, rules.serious_at, rules.severe_at, points if points > rules.critical_at else 0)
        least = max(start for start in starts if start <= points)
        return least, self.lands and body.is_out(self.bodies.known[fate.body][0])

    def _sheet_at(self, points: int, out: bool) -> Sheet:
        return replace(self.sheet, injury=points, stamina=1, stamina_now=int(not out))

    def _falls(self, points: int, threat: int) -> int:
        grip = distribution(footing(self._sheet_at(points, False), self.rules).tree)
        slips = sum(count for total, count in grip.items() if not injury.beats(total, threat))
        return slips * _FOOTING_WAYS // grip.denominator()

    def _harms_of(self, plan: Plan) -> tuple[Harms, int]:
        thrust, guard = (part[1] if part else None for part in (plan.thrust, plan.guard))
        endurance = plan.endurance if self.rules.uses_injury else None
        key = thrust, guard, plan.damage, endurance, plan.as_weapon, plan.ledge
        if key not in self._harms:
            self.cut_off |= explodes(thrust, guard, plan.damage, endurance)
            threats = self._threats_of(thrust, guard, plan.damage)
            self._harms[key] = self._resisted(threats, endurance, plan)
        return self._harms[key]

    def _threats_of(self, thrust: Pool | None, guard: Pool | None, damage: Pool | None) -> Die:
        key = thrust, guard, damage
        if key not in self._threats:
            trees = [(pool or _ZERO).tree for pool in key]
            sizes = list(map(spread, trees))
            self.budget.spend(sum(map(cost, trees)) + sizes[0] * sizes[1] + PAIR_STEPS * sum(sizes))
            first, second, third = map(distribution, trees)
            # Only the lead of one roll over the other matters to the margin.
            threats: Die = (first - second).map(
                lambda lead: blows.threat_of_margin(lead, 0) or _NONE
            )
            if damage:
                rolled: Die = third.map(blows.threat_of_damage)
                threats = (threats > 0).if_else(rolled, _NONE) if thrust else rolled
            self._threats[key] = threats
        return self._threats[key]

    def _resisted(self, threats: Die, endurance: Pool | None, plan: Plan) -> tuple[Harms, int]:
        tree = (endurance or _ZERO).tree
        self.budget.spend(cost(tree) + len(threats) * spread(tree))
        resists = distribution(tree)
        weights: dict[tuple[int, int], int] = defaultdict(int)
        for threat, threat_ways in threats.items():
            # Beside a ledge the margin is needed again. Elsewhere only a miss is.
            kept = threat if plan.ledge else min(threat, 0)
            for total, ways in resists.items():
                taken = (
                    injury.injury_from(threat, total, weapon=plan.as_weapon)
                    if endurance
                    else threat
                )
                weights[kept, _NONE if taken is None else taken] += threat_ways * ways
        harms = [(threat, amount, ways) for (threat, amount), ways in weights.items()]
        return harms, threats.denominator() * resists.denominator()

    def odds(self) -> Odds:
        harmed = injury.BANDS[1:] if self.fatal != math.inf else ("hurt",)
        ends = dict.fromkeys(("missed", "unscathed", *harmed, "dead"), 0)
        out = lamed = 0
        for fate, weight in self.fates.items():
            ends[self._name(fate)] += weight
            if fate != _DEAD and self.lands:
                sheet, is_lamed = self.bodies.known[fate.body]
                out += weight * body.is_out(sheet)
                lamed += weight * is_lamed
        chances = {name: Fraction(weight, self.ways) for name, weight in ends.items()}
        return Odds(
            chances, Fraction(out, self.ways), Fraction(lamed, self.ways), self.injury, self.cut_off
        )

    def _name(self, fate: _Fate) -> str:
        if fate == _DEAD:
            return "dead"
        if fate.mark != _HARMED:
            return "missed" if fate.mark == _MISSED else "unscathed"
        return "hurt" if self.fatal == math.inf else injury.band(fate.injury, self.rules)
