"""When an action moves a scene on or back, one turn's panel gives way to another's."""

from data.context import Context
from data.db.tables.panels import PanelRow
from data.ledger.action import Action
from data.reports.panels import Handover, Panel
from data.visibility import lookup
from data.visibility.panel import name_of_turn, panel_mark, panel_of
from rules.changes.scenes import SteppedBack
from rules.events import Undid
from rules.scene import Scene


def handovers(action: Action) -> tuple[Handover, ...]:
    """Ask after committing."""
    moved = (c for c in action.changes.values() if c.entity == "scene")
    return tuple(
        hand_over(action, c.id, c.before, c.after, taken_back=_takes_back(action))
        for c in moved
        if panel_mark(c.before) != panel_mark(c.after)
    )


def hand_over(
    ctx: Context,
    channel: int,
    before: Scene | None,
    after: Scene | None,
    *,
    taken_back: bool = False,
) -> Handover:
    old, panel = ctx.panels.get(channel), panel_of(ctx, after)
    row = PanelRow(panel.mark, ctx.caller.now, timed=panel.user is not None) if panel else None
    ctx.panels.put(channel, old if old and row and old.mark == row.mark else row)
    lapsed = ctx.pending.of_turn("approval", old.mark) if old and before != after else []
    for request in lapsed:
        ctx.pending.delete(request.token)
    same_turn = before and after and (before.round, before.turn) == (after.round, after.turn)
    return Handover(
        ctx.campaign.at(channel),
        old.message if old else None,
        "" if before is None else name_of_turn(before, lookup.cast_of(ctx, before)),
        taken_back,
        panel,
        whom_to_ping(ctx, panel, after) if panel and not same_turn else (),
        tuple(request.message for request in lapsed if request.message),
    )


def whom_to_ping(ctx: Context, panel: Panel, scene: Scene | None) -> tuple[int, ...]:
    called = gm_to_call(ctx, scene) if panel.run_by_gm and not ctx.is_gm else panel.user
    return (called,) if called else ()


def gm_to_call(ctx: Context, scene: Scene | None) -> int | None:
    """Whoever started the scene, or else the last GM to act. A role may not be pingable."""
    start = ctx.entries.get(scene.started) if scene else None
    return ctx.user_of(start.actor if start else None) or ctx.user_of(ctx.entries.last_gm())


def _takes_back(action: Action) -> bool:
    return any(
        isinstance(event, SteppedBack) or (isinstance(event, Undid) and not event.redo)
        for event in action.events
    )
