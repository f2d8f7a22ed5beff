"""Which messages show a scene, and what they should now say. The bot asks this for itself."""

from data.context import Context, Places
from data.db.tables.panels import PanelRow
from data.ledger import revisions
from data.ledger.handovers import hand_over
from data.reports.campaigns import Campaign
from data.reports.outcomes import Revision
from data.reports.panels import Handover, Panel
from data.reports.scenes import Board
from data.visibility import lookup
from data.visibility.board import board as current_board
from data.visibility.board import board_of, is_paused
from data.visibility.panel import panel_mark, panel_of


def board(ctx: Context, places: Places | None) -> tuple[Board | None, int | None]:
    """With its message."""
    return current_board(ctx, places), ctx.scenes.board(ctx.caller.channel)


def panel(ctx: Context, places: Places | None) -> tuple[PanelRow | None, Panel | None]:
    """A paused scene has a row and no panel."""
    row = ctx.panels.get(ctx.caller.channel)
    if row is None or is_paused(ctx, places):
        return row, None
    return row, panel_of(ctx, ctx.scenes.get(ctx.caller.channel))


def lost_panel(ctx: Context, places: Places | None, started: int) -> Handover | None:
    """For a turn that was stored but never posted. One since the bot `started` is on its way."""
    channel = ctx.caller.channel
    scene, row = ctx.scenes.get(channel), ctx.panels.get(channel)
    if row is None:
        # Only format 1's scenes have no salt, and they are played without a panel until they move.
        is_lost = bool(scene and scene.round and scene.salt)
    else:
        is_lost = row.mark != panel_mark(scene) or (not row.message and row.since < started)
    return hand_over(ctx, channel, None, scene) if is_lost and not is_paused(ctx, places) else None


def move_board(ctx: Context, message: int) -> int | None:
    return ctx.scenes.move_board(ctx.caller.channel, message)


def note_panel(ctx: Context, message: int, mark: str, digest: str) -> Revision | None:
    """If its turn has been played meanwhile, returns what the message has become."""
    if ctx.panels.note_shown(ctx.caller.channel, mark, message, digest):
        return None
    return revisions.of_message(ctx, message) or Revision(ctx.caller.channel, message, None)


def board_here(ctx: Context) -> tuple[Campaign, Board]:
    return ctx.campaign, board_of(ctx, lookup.scene(ctx))
