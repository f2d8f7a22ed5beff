"""The rolls of a blow, in order. A real blow and its odds both run through these and no others."""

from collections.abc import Callable
from typing import NamedTuple

from rules import body, injury, limits
from rules.attack import Plan, footing
from rules.dice.pools import Pool, d6, read_pool
from rules.events import Role
from rules.house import HouseRules
from rules.sheet import Location, Sheet
from rules.state import is_dead

LOCATION_DIE = read_pool("d10")
_SURPRISED = d6(0, "surprised")


class Course(NamedTuple):
    """How far a blow has got."""

    # What has to be beaten next. None is a miss.
    threat: int | None = 0
    # What gets through. None is nothing, and 0 a tie.
    amount: int | None = None
    location: Location | None = None
    fell: bool = False
    # From the surprise roll until the defence that it decides.
    surprised: bool = False


def _on_target(course: Course) -> bool:
    return course.threat is not None


def _is_surprised(course: Course) -> bool:
    return course.surprised


def _is_ready(course: Course) -> bool:
    return not course.surprised


def _gets_through(course: Course) -> bool:
    return bool(course.amount)


class Stage(NamedTuple):
    role: Role
    pool: Pool
    # The course after a roll of this total.
    step: Callable[[Course, int], Course]
    is_reached: Callable[[Course], bool] = _on_target
    # Once no stage does, the odds can merge courses that differ in nothing else.
    reads_threat: bool = True


def before_harm(plan: Plan, target: Sheet, rules: HouseRules) -> tuple[Stage, ...]:
    """Whether it hits, how hard, how much gets through, and where."""
    stages = []
    if plan.surprise:
        stages.append(Stage("stealth", plan.surprise[0], _thrust))
        stages.append(Stage("notice", plan.surprise[1], _notice))
    if plan.thrust:
        stages.append(Stage(*plan.thrust, _thrust if plan.guard else _unopposed))
    if plan.thrust and plan.guard:
        resist = _hit_or_miss if plan.damage else _margin
        stages.append(Stage(*plan.guard, resist, _is_ready))
        if plan.surprise:
            stages.append(Stage("defence", _SURPRISED, resist, _is_surprised))
    if plan.damage:
        stages.append(Stage("damage", plan.damage, _damage))
    if rules.uses_injury:
        stages.append(Stage("endurance", plan.endurance, _blunt if plan.as_weapon else _negate))
    if body.keeps_body(target, rules) and plan.location is None:
        stages.append(Stage("location", LOCATION_DIE, _locate, _gets_through, reads_threat=False))
    return tuple(stages)


def endured(target: Sheet, course: Course, rules: HouseRules) -> Sheet:
    """The sheet with its Injury. What the blow costs the body is for `assessment` to say."""
    hit = rules.uses_injury and _on_target(course)
    return injury.endure(target, course.amount) if hit else target


def after_harm(plan: Plan, harmed: Sheet, rules: HouseRules) -> tuple[Stage, ...]:
    """Whether they go over a ledge."""
    if plan.ledge is None or is_dead(harmed, rules):
        return ()
    return (Stage("footing", footing(harmed, rules), _grip),)


def threat_of_margin(thrust: int, guard: int) -> int | None:
    """None is a miss."""
    return min(injury.margin(thrust, guard), limits.AMOUNT) or None


def threat_of_damage(damage: int) -> int:
    return max(0, min(damage, limits.AMOUNT))


def _threatened(course: Course, threat: int | None) -> Course:
    """All of it gets through, unless a later stage resists it."""
    return Course(threat, threat or None, course.location)


def _thrust(course: Course, total: int) -> Course:
    return course._replace(threat=total)


def _notice(course: Course, total: int) -> Course:
    return course._replace(threat=0, surprised=not injury.beats(total, course.threat or 0))


def _unopposed(course: Course, total: int) -> Course:
    return _threatened(course, threat_of_margin(total, 0))


def _margin(course: Course, guard: int) -> Course:
    return _threatened(course, threat_of_margin(course.threat or 0, guard))


def _hit_or_miss(course: Course, guard: int) -> Course:
    return _threatened(course, 0 if injury.beats(course.threat or 0, guard) else None)


def _damage(course: Course, total: int) -> Course:
    return _threatened(course, threat_of_damage(total))


def _blunt(course: Course, endurance: int) -> Course:
    taken = injury.injury_from(course.threat or 0, endurance, weapon=True)
    return Course(course.threat, taken, course.location)


def _negate(course: Course, endurance: int) -> Course:
    taken = injury.injury_from(course.threat or 0, endurance, weapon=False)
    return Course(course.threat, taken, course.location)


def _locate(course: Course, face: int) -> Course:
    return course._replace(location=body.LOCATION_TABLE[face - 1])


def _grip(course: Course, total: int) -> Course:
    return course._replace(fell=not injury.beats(total, course.threat or 0))
