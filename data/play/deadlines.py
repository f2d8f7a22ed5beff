"""Waiting blows and turns whose time is up, under the house rules that give them one."""

from data.actions.turns import pass_on
from data.context import Context, Places
from data.db.tables import panels
from data.db.tables.panels import TurnDue
from data.ledger.action import Action
from data.ledger.outcomes import finish
from data.reports.outcomes import Done
from data.reports.panels import Reminder
from data.visibility import lookup
from data.visibility.board import board_of, is_paused
from data.visibility.panel import panel_of
from rules import assessment
from rules.events import Remark
from rules.value import replace


def settle(ctx: Context, character: int) -> tuple[int, Done] | None:
    """Returns the channel where the blow was dealt, or 0. None if it was assessed in time."""
    sheet, now = ctx.characters.get(character), ctx.caller.now
    if not (
        sheet and sheet.unsettled and assessment.is_overdue(sheet.unsettled[0], ctx.rules, now)
    ):
        return None
    action = Action(ctx)
    origin = ctx.entries.get(sheet.unsettled[0].entry)
    action.caller = replace(ctx.caller, channel=origin.channel if origin else 0)
    action.kind, action.privileged = "assess", True
    action.disclosure = "nothing" if sheet.hidden else "all"
    action.remarks.append(Remark("out_of_time"))
    action.settle(sheet, sheet, now=now)
    return action.caller.channel, finish(action)


def hurry(ctx: Context, due: TurnDue, places: Places | None) -> Reminder | Done | None:
    """Reminds a silent player once, and later passes their turn. None if they played in time."""
    row, now = ctx.panels.get(due.channel), ctx.caller.now
    if row is None or due not in panels.deadlines(ctx.db, due.campaign):
        return None
    scene = ctx.scenes.get(due.channel)
    panel, rules = panel_of(ctx, scene), ctx.rules
    # After a crash the row can be an earlier turn's, until `recovery.lost_panel` mends it.
    is_a_players = panel and panel.user and panel.mark == row.mark
    # A whole round of skipped turns is a game that nobody is playing.
    if not (scene and panel and is_a_players) or row.skipped >= len(board_of(ctx, scene).rows):
        ctx.panels.put(due.channel, row._replace(timed=False))
        return None
    if not row.message or is_paused(ctx, places) or ctx.pending.of_turn("approval", row.mark):
        # It isn't the player who is holding things up, so their time starts again.
        ctx.panels.put(due.channel, row._replace(since=now))
        return None
    if rules.remind_after_hours and not row.reminded:
        # If the bot was down, they still get all the time that a reminder leaves them.
        since = now - 3600 * rules.remind_after_hours
        ctx.panels.put(due.channel, row._replace(since=since, reminded=True))
        skipped_at = rules.skip_after_hours and since + 3600 * rules.skip_after_hours
        return Reminder(due.channel, panel.name, panel.user, skipped_at)
    action, cast = Action(ctx), lookup.cast_of(ctx, scene)
    action.privileged = True
    action.remarks.append(Remark("skipped"))
    pass_on(action, scene, cast)
    done = finish(action)
    ctx.db.flush()
    if next_row := ctx.panels.get(due.channel):
        ctx.panels.put(due.channel, next_row._replace(skipped=row.skipped + 1))
    return done
