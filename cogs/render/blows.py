"""A blow in words, so that someone who has never read the rules can follow why."""

from collections.abc import Callable, Sequence

from cogs.render import assessing, rolls
from cogs.render.style import name_of, plain
from rules.events import TARGETS_ROLES, Assessed, Blow, Role, Step
from rules.sheet import spoken
from rules.text import listed, signed

_SHORT_RESULTS = {"unscathed": "no harm", "hurt": "hurt", "felled": "dead", "harmed": "hit"}


def outcome(events: Sequence[Blow | Assessed]) -> str:
    """What became of one target, to follow its name."""
    blows = [event for event in events if isinstance(event, Blow)]
    costs = [event.assessment for event in events if event.assessment]
    injury = sum(blow.amount or 0 for blow in blows if blow.result == "injured")
    # An earlier blow that was settled along with these is not their doing.
    own = [event.assessment for event in blows or events if event.assessment]
    lost = sum(cost.body for cost in own)
    waiting = [blow for blow in blows if blow.waits and blow.result != "incoming"]
    fate = ["falls"] if any(blow.ledge == "fell" for blow in blows) else []
    fate += ([f"takes {injury:,} Injury"] if injury else []) + (
        [f"loses {lost:,} Body"] if lost else []
    )
    if waiting and not injury:
        where = f"in the {spoken(waiting[0].location or '')}"
        fate.append(f"is hit {where if len(waiting) == 1 else f'{len(waiting)} times'}")
    if any(blow.fatal for blow in blows) or any(cost.fatal for cost in costs):
        fate.append("dies")
    elif any(cost.knocked_out for cost in costs):
        fate.append("is knocked out")
    elif not (injury or lost or waiting):
        fate.append("loses no Body" if own else _without_numbers(blows))
    return listed(fate)


def setting(blow: Blow) -> str:
    """Who or what struck."""
    means = plain(blow.means)
    if blow.cause == "fall":
        return f"A fall of {means}" if means else "A fall"
    if blow.attacker is None:
        return means
    how = " unarmed" if blow.cause == "unarmed" else f" with {means}" if means else ""
    return f"{name_of(blow.attacker)} {verb(blow)}{how}"


def verb(blow: Blow) -> str:
    return "ripostes" if blow.riposte == "made" else "attacks"


def working(blow: Blow) -> list[str]:
    """Each roll, and after it what it decided."""
    lines = []
    for step in blow.steps:
        if step.role == "location" and blow.location:
            lines.append(f"{place(blow)} · {rolls.reading(step.roll)}")
        elif step.role != "footing":
            lines += _step_lines(blow, step)
    if (blow.location or blow.critical) and all(step.role != "location" for step in blow.steps):
        lines.append(place(blow))
    if blow.assessment:
        lines += assessing.steps(blow.assessment)
    footing = [line for s in blow.steps if s.role == "footing" for line in _step_lines(blow, s)]
    return lines + (footing or (["Holds on at the ledge"] if blow.ledge == "held" else []))


def _step_lines(blow: Blow, step: Step) -> list[str]:
    reason = _reason(blow, step.role, step.roll.total)
    return [rolls.line(step.role.capitalize(), step.roll), *([f"→ {reason}"] if reason else [])]


def summary(blow: Blow) -> str:
    """One line, for when there are too many blows to show every die. `legend` explains it."""
    result = _SHORT_RESULTS.get(blow.result) or f"{blow.amount} Injury"
    if blow.token and blow.location and blow.amount:
        result = f"{blow.amount} to the {spoken(blow.location)}" + (" ⏳" if blow.waits else "")
    if blow.result == "incoming":
        result = "incoming ⏳" if blow.waits else "never landed"
    result = "miss" if blow.result == "miss" else f"**{'fatal' if blow.fatal else result}**"
    totals = _paired(
        blow, lambda s: ("=" if s.roll.source == "entered" else "") + signed(s.roll.total)
    )
    line = f"{result} ({totals})" if totals else result
    return f"{name_of(blow.attacker)}: {line}" if blow.attacker else line


def legend(blows: Sequence[Blow]) -> str:
    fullest = max(blows, key=lambda blow: len(blow.steps), default=None)
    roles = _paired(fullest, lambda step: step.role) if fullest else ""
    entered = any(step.roll.source == "entered" for blow in blows for step in blow.steps)
    return roles and f"In brackets: {roles}" + ("; = is entered" if entered else "")


def _paired(blow: Blow, shown: Callable[[Step], str]) -> str:
    text = ""
    for step in (step for step in blow.steps if step.role != "location"):
        resists = step.role in TARGETS_ROLES and step.role != "footing"
        text += f" v {shown(step)}" if resists else f", {shown(step)}"
    return text.removeprefix(", ")


def place(blow: Blow) -> str:
    if blow.location is None:
        return "A **critical** blow"
    return f"Location **{spoken(blow.location)}**" + (", **critical**" if blow.critical else "")


def _without_numbers(blows: list[Blow]) -> str:
    results = {blow.result for blow in blows}
    if "felled" in results:
        return "is already dead"
    if "hurt" in results:
        return "is hurt but active"
    if "incoming" in results:
        return "is attacked"
    if results & {"harmed", "struck"}:
        return "is hit"
    if "injured" in results:
        return "takes no Injury"
    if "unscathed" in results:
        return "is unscathed"
    return "lands safely" if blows[-1].cause == "fall" else "is not hit"


def _reason(blow: Blow, role: Role, total: int) -> str:
    if role in ("defence", "evasion"):
        if blow.result == "miss":
            return f"A miss: it had to beat {signed(total)}"
        rolled_damage = any(step.role == "damage" for step in blow.steps)
        return "A hit" if rolled_damage else f"A hit, by a margin of **{blow.threat}**"
    if role == "notice":
        return "Surprised: no defence" if blow.surprise == "surprised" else "Noticed in time"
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
