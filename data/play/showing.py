"""Which messages show a scene, and what they should now say. The bot asks this for itself."""

from data.context import Context, Places
from data.db.tables.panels import PanelRow
from data.ledger import revisions
from data.reports.campaigns import Campaign
from data.reports.outcomes import Revision
from data.reports.panels import Panel
from data.reports.scenes import Board
from data.visibility import lookup
from data.visibility.board import board as current_board
from data.visibility.board import board_of, is_paused
from data.visibility.panel import panel_of


def board(ctx: Context, places: Places | None) -> tuple[Board | None, int | None]:
    """With its message."""
    return current_board(ctx, places), ctx.scenes.board(ctx.caller.channel)


def panel(ctx: Context, places: Places | None) -> tuple[PanelRow | None, Panel | None]:
    """A paused scene has a row and no panel."""
    row = ctx.panels.get(ctx.caller.channel)
    if row is None or is_paused(ctx, places):
        return row, None
    return row, panel_of(ctx, ctx.scenes.get(ctx.caller.channel))


def move_board(ctx: Context, message: int) -> int | None:
    return ctx.scenes.move_board(ctx.caller.channel, message)


def note_panel(ctx: Context, message: int, mark: str, digest: str) -> Revision | None:
    """If its turn has been played meanwhile, returns what the message has become."""
    if ctx.panels.note_shown(ctx.caller.channel, mark, message, digest):
        return None
    return revisions.of_message(ctx, message) or Revision(ctx.caller.channel, message, None)


def board_here(ctx: Context) -> tuple[Campaign, Board]:
    return ctx.campaign, board_of(ctx, lookup.scene(ctx))
