"""A blow in words, so that someone who has never read the rules can follow why."""

from collections.abc import Sequence

from cogs.views import rolls
from cogs.views.style import name_of, plain
from rules.events import TARGETS_ROLES, Blow, Result, Role
from rules.sheet import spoken
from rules.text import signed

_SHORT_RESULTS = {"unscathed": "no harm", "hurt": "hurt", "felled": "dead", "harmed": "hit"}


def outcome(blows: Sequence[Blow]) -> str:
    """What became of one target, to follow its name."""
    results = {blow.result for blow in blows}
    injury = sum(blow.amount or 0 for blow in blows if blow.result == "injured")
    fate = []
    if any(blow.ledge == "fell" for blow in blows):
        fate.append("falls")
    if injury:
        fate.append(f"takes {injury:,} Injury")
    if any(blow.fatal for blow in blows):
        fate.append("dies")
    elif not injury:
        fate.append(_without_numbers(results, blows[-1]))
    return fate[0] if len(fate) == 1 else f"{', '.join(fate[:-1])} and {fate[-1]}"


def setting(blow: Blow) -> str:
    """Who or what struck."""
    means = plain(blow.means)
    if blow.cause == "fall":
        return f"A fall of {means}" if means else "A fall"
    if blow.attacker is None:
        return means
    how = " unarmed" if blow.cause == "unarmed" else f" with {means}" if means else ""
    return f"{name_of(blow.attacker)} attacks{how}"


def working(blow: Blow) -> list[str]:
    """Each roll, and after it what it decided."""
    lines = []
    for step in blow.steps:
        lines.append(rolls.line(step.role.capitalize(), step.roll))
        if reason := _reason(blow, step.role, step.roll.total):
            lines.append(f"→ {reason}")
    if where := place(blow):
        lines.append(f"Location: {where}")
    if blow.ledge == "held" and not any(step.role == "footing" for step in blow.steps):
        lines.append("Holds on at the ledge")
    return lines


def summary(blow: Blow) -> str:
    """One line, for when there are too many blows to show every die."""
    totals = ""
    for step in blow.steps:
        resists = step.role in TARGETS_ROLES and step.role != "footing"
        total = signed(step.roll.total) + " (entered)" * (step.roll.source == "entered")
        totals += f" v {total}" if resists else f", {step.role} {total}"
    result = _SHORT_RESULTS.get(blow.result) or f"{blow.amount} Injury"
    result = "miss" if blow.result == "miss" else f"**{'killed' if blow.fatal else result}**"
    line = f"{totals.removeprefix(', ')} → {result}" if totals else result
    return f"{name_of(blow.attacker)}: {line}" if blow.attacker else line[0].upper() + line[1:]


def place(blow: Blow) -> str:
    return ", ".join([*filter(None, [spoken(blow.location or "")]), *["critical"] * blow.critical])


def _without_numbers(results: set[Result], last: Blow) -> str:
    if "felled" in results:
        return "is already dead"
    if "hurt" in results:
        return "is hurt but active"
    if "harmed" in results:
        return "is hit"
    if "injured" in results:
        return "takes no Injury"
    if "unscathed" in results:
        return "is unscathed"
    return "lands safely" if last.cause == "fall" else "is missed"


def _reason(blow: Blow, role: Role, total: int) -> str:
    if role in ("defence", "evasion"):
        if blow.result == "miss":
            return f"A miss: it had to beat {signed(total)}"
        rolled_damage = any(step.role == "damage" for step in blow.steps)
        return "A hit" if rolled_damage else f"A hit, by a margin of **{blow.threat}**"
    if role == "footing":
        return f"Beats {blow.threat} and holds on" if blow.ledge == "held" else "Over the ledge!"
    if role != "endurance":
        return ""
    if blow.result in ("unscathed", "hurt"):
        return f"Beats {blow.threat}: {'hurt but active' if blow.result == 'hurt' else 'no Injury'}"
    if blow.result == "felled":
        return f"Doesn't beat {blow.threat}, which kills a minor character"
    if blow.as_weapon:
        return f"{blow.threat} − {max(total, 0)} = **{blow.amount}** Injury"
    return f"Doesn't beat {blow.threat}, so all **{blow.amount}** is Injury"
