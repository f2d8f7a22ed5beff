"""One attack on one target, from the first roll to the new sheet."""

from rules import injury, limits
from rules.attack import Plan, footing, plan_fall
from rules.dice.pools import Pool
from rules.events import Blow, Event, Result, Role, Step
from rules.house import HouseRules
from rules.sheet import Sheet, Who, Wound
from rules.state import is_dead
from rules.totals import Totals
from rules.value import Value, replace


class Harm(Value, frozen=True):
    sheet: Sheet
    events: tuple[Event, ...] = ()
    wounds: tuple[Wound, ...] = ()


def threat_of_margin(thrust: int, guard: int) -> int | None:
    """None is a miss."""
    return min(injury.margin(thrust, guard), limits.AMOUNT) or None


def threat_of_damage(damage: int) -> int:
    return max(0, min(damage, limits.AMOUNT))


def resolve(
    plan: Plan, attacker: Who | None, target: Sheet, rules: HouseRules, totals: Totals, key: str
) -> Harm:
    """`key` names this blow's totals, so that a draft can replay them."""
    blow, harm = _strike(plan, attacker, target, rules, totals, key)
    if plan.ledge is None or blow.threat is None or is_dead(harm.sheet, rules):
        return replace(harm, events=(blow, *harm.events))
    grip = totals.roll(f"{key}:footing", footing(harm.sheet, rules))
    held = injury.beats(grip.total, blow.threat)
    steps = (*blow.steps, Step("footing", grip))
    blow = replace(blow, steps=steps, ledge="held" if held else "fell")
    if held:
        return replace(harm, events=(blow, *harm.events))
    fall = plan_fall(plan.ledge, harm.sheet, rules)
    landing = resolve(fall, None, harm.sheet, rules, totals, f"{key}f")
    return Harm(landing.sheet, (blow, *harm.events, *landing.events), harm.wounds + landing.wounds)


def _strike(
    plan: Plan, attacker: Who | None, target: Sheet, rules: HouseRules, totals: Totals, key: str
) -> tuple[Blow, Harm]:
    steps: list[Step] = []

    def roll(role: Role, pool: Pool) -> int:
        steps.append(Step(role, totals.roll(f"{key}:{role}", pool)))
        return steps[-1].roll.total

    blow = Blow(target.who, plan.cause, "miss", key, attacker, plan.means, as_weapon=plan.as_weapon)
    threat: int | None = 0
    if plan.thrust:
        threat = threat_of_margin(roll(*plan.thrust), roll(*plan.guard) if plan.guard else 0)
    if threat is None:
        return replace(blow, steps=tuple(steps)), Harm(target)
    if plan.damage:
        threat = threat_of_damage(roll("damage", plan.damage))

    amount = injury.injury_from(threat, roll("endurance", plan.endurance), weapon=plan.as_weapon)
    harm = Harm(injury.endure(target, amount))
    result = _result(target, amount)
    if target.kind == "minor":
        amount = None
    if amount:
        wound = Wound(target.id, amount, plan.cause, plan.location, plan.critical)
        harm = replace(harm, wounds=(wound,))
    blow = replace(blow, location=plan.location, critical=plan.critical)
    fatal = is_dead(harm.sheet, rules) and not is_dead(target, rules)
    steps_taken = tuple(steps)
    return replace(
        blow, result=result, steps=steps_taken, threat=threat, amount=amount, fatal=fatal
    ), harm


def _result(target: Sheet, taken: int | None) -> Result:
    if target.kind == "minor":
        return "hurt" if taken is None else "felled"
    return "unscathed" if taken is None else "injured"
