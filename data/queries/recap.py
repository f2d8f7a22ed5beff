"""A scene's recap. It is read from the players' version of its entries, so it can't leak."""

from collections import Counter
from itertools import islice

from data.context import Context
from data.ledger.history import FILE_ENTRIES
from data.reports.entries import HistoryPage, Report
from data.reports.scenes import Recap, Tally
from data.visibility import audience, lookup
from data.visibility.permissions import require_gm
from rules.events import Blow
from rules.sheet import Who


def recap(ctx: Context) -> Recap:
    require_gm(ctx, "end a scene")
    scene = lookup.scene(ctx)
    entries = islice(ctx.entries.told_in(ctx.caller.channel, scene.started), FILE_ENTRIES + 1)
    reports = [report for entry in entries if (report := audience.players_report(ctx, entry))]
    blows = [(e, _harm(e)) for r in reversed(reports) for e in r.events if isinstance(e, Blow)]
    blows = [(blow, harm) for blow, harm in blows if harm]
    taken: Counter[str] = Counter()
    dealt: Counter[str] = Counter()
    for blow, harm in blows:
        taken[blow.who.name] += harm
        if blow.attacker:
            dealt[blow.attacker.name] += harm
    return Recap(
        scene.round,
        tuple(Tally(name, taken[name], dealt[name]) for name, _ in (taken + dealt).most_common()),
        max(blows, key=lambda pair: pair[1], default=None),
        _crossed(reports, into_death=True),
        _crossed(reports, into_death=False),
        HistoryPage(
            tuple(reports[:FILE_ENTRIES]), scene.name, has_older=len(reports) > FILE_ENTRIES
        ),
    )


def _harm(blow: Blow) -> int:
    """What got through. Where that is the GM's secret, the roll that the table saw."""
    if blow.result != "harmed":
        return blow.amount or 0
    seen = [step.roll.total for step in blow.steps if step.role != "location"]
    return max(seen[-1], 0) if seen else 0


def _crossed(reports: list[Report], *, into_death: bool) -> tuple[Who, ...]:
    changed = (s for report in reversed(reports) for s in report.standings if s.state != s.was)
    crossed = (s.who for s in changed if (s.state if into_death else s.was) == "dead")
    return tuple({who.id: who for who in crossed}.values())
