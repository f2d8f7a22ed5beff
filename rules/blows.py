"""One attack on one target, from the first roll to the new sheet."""

from collections.abc import Callable

from rules import assessment, body, injury, limits
from rules.attack import Plan, footing, plan_fall
from rules.dice.pools import Pool, read_pool
from rules.events import Assessed, Blow, Harm, Result, Role, Step
from rules.house import HouseRules
from rules.sheet import Landed, Sheet, Who, Wound
from rules.state import is_dead
from rules.totals import Totals
from rules.value import Value, replace

LOCATION_DIE = read_pool("d10")


class Occasion(Value, frozen=True):
    """What a blow needs to know of the action that it is part of."""

    rules: HouseRules
    totals: Totals
    # Makes the token by which buttons find a blow, from the blow's key.
    token: Callable[[str], str]
    entry: int = 0
    now: int = 0
    silent: bool = False


def threat_of_margin(thrust: int, guard: int) -> int | None:
    """None is a miss."""
    return min(injury.margin(thrust, guard), limits.AMOUNT) or None


def threat_of_damage(damage: int) -> int:
    return max(0, min(damage, limits.AMOUNT))


def resolve(plan: Plan, attacker: Who | None, target: Sheet, key: str, on: Occasion) -> Harm:
    """`key` names this blow's totals, so that a draft can replay them."""
    blow, harm = _strike(plan, attacker, target, key, on)
    if plan.ledge is None or blow.threat is None or is_dead(harm.sheet, on.rules):
        return replace(harm, events=(blow, *harm.events))
    grip = on.totals.roll(f"{key}:footing", footing(harm.sheet, on.rules))
    held = injury.beats(grip.total, blow.threat)
    blow = replace(
        blow, steps=(*blow.steps, Step("footing", grip)), ledge="held" if held else "fell"
    )
    harm = replace(harm, events=(blow, *harm.events))
    if held:
        return harm
    fall = plan_fall(plan.ledge, harm.sheet, on.rules)
    return harm.then(resolve(fall, None, harm.sheet, f"{key}f", on))


def _strike(
    plan: Plan, attacker: Who | None, target: Sheet, key: str, on: Occasion
) -> tuple[Blow, Harm]:
    rules, steps = on.rules, []

    def roll(role: Role, pool: Pool) -> int:
        steps.append(Step(role, on.totals.roll(f"{key}:{role}", pool)))
        return steps[-1].roll.total

    blow = Blow(target.who, plan.cause, "miss", key, attacker, plan.means, as_weapon=plan.as_weapon)
    threat: int | None = 0
    if plan.thrust:
        threat = threat_of_margin(roll(*plan.thrust), roll(*plan.guard) if plan.guard else 0)
    if threat is None:
        return replace(blow, steps=tuple(steps)), Harm(target)
    if plan.damage:
        threat = threat_of_damage(roll("damage", plan.damage))

    sheet, amount = target, threat or None
    result: Result = "struck" if amount else "unscathed"
    if rules.uses_injury:
        taken = injury.injury_from(threat, roll("endurance", plan.endurance), weapon=plan.as_weapon)
        sheet, result = injury.endure(target, taken), _result(target, taken)
        amount = None if target.kind == "minor" else taken

    harm, location = Harm(sheet), plan.location
    if amount and rules.uses_body:
        location = location or body.LOCATION_TABLE[roll("location", LOCATION_DIE) - 1]
        landed = Landed(
            on.token(key),
            amount,
            location,
            plan.cause,
            plan.critical,
            plan.d100,
            on.entry,
            on.now,
            on.silent,
        )
        blow, harm = _land(blow, landed, sheet, on)
    elif amount:
        harm = Harm(sheet, wounds=(Wound(sheet.id, amount, plan.cause, location, plan.critical),))
    blow = replace(blow, result=result, steps=tuple(steps), threat=threat, amount=amount)
    fatal = is_dead(harm.sheet, rules) and not is_dead(target, rules)
    return replace(blow, location=location, critical=plan.critical, fatal=fatal), harm


def _land(blow: Blow, landed: Landed, sheet: Sheet, on: Occasion) -> tuple[Blow, Harm]:
    """Queues the blow. If its turn comes at once, its assessment becomes part of it."""
    harm = assessment.drain(replace(sheet, waiting=(*sheet.waiting, landed)), on.rules, on.totals)
    limits.at_most(len(harm.sheet.waiting), limits.WAITING, "blows waiting on one character")
    blow = replace(blow, token=landed.token)
    for event in harm.events:
        if isinstance(event, Assessed) and event.assessment.token == landed.token:
            others = tuple(other for other in harm.events if other is not event)
            return replace(blow, assessment=event.assessment), replace(harm, events=others)
    return blow, harm


def _result(target: Sheet, taken: int | None) -> Result:
    if target.kind == "minor":
        return "hurt" if taken is None else "felled"
    return "unscathed" if taken is None else "injured"
