"""Turns that were stored, but that a crash kept from the table."""

from contextlib import suppress
from typing import Literal

import msgspec

from data.context import Context, Places
from data.db.connection import Connection
from data.db.tables import panels
from data.db.tables.panels import PanelRow, Panels
from data.db.tables.scenes import Scenes
from data.ledger.handovers import hand_over, whom_to_ping
from data.reports.campaigns import Venue
from data.reports.panels import Handover
from data.visibility.board import is_paused
from data.visibility.panel import panel_mark, panel_of
from rules.scene import Scene


def unposted(db: Connection) -> dict[Venue, str]:
    """With each turn's mark. Ask before any command, whose panel might only be on its way."""
    found = {}
    for venue in panels.venues(db):
        # `unscathed check` names a broken scene, which mustn't keep the bot from starting.
        with suppress(msgspec.DecodeError):
            scene = Scenes(db, venue.campaign).get(venue.channel)
            row = Panels(db, venue.campaign).get(venue.channel)
            if _is_behind(row, scene) or (row and not row.message):
                found[venue] = panel_mark(scene)
    return found


def lost_panel(
    ctx: Context, places: Places | None, unposted_mark: str
) -> Handover | Literal["paused"] | None:
    """Its player's time starts now."""
    channel = ctx.caller.channel
    scene, row = ctx.scenes.get(channel), ctx.panels.get(channel)
    if is_paused(ctx, places):
        return "paused"
    if _is_behind(row, scene):
        return hand_over(ctx, channel, None, scene)
    panel = panel_of(ctx, scene)
    if not (row and panel) or row.message or row.mark != unposted_mark:
        return None
    ctx.panels.put(channel, row._replace(since=ctx.caller.now, reminded=False))
    pings = whom_to_ping(ctx, panel, scene)
    return Handover(ctx.campaign.at(channel), None, "", False, panel, pings, ())


def _is_behind(row: PanelRow | None, scene: Scene | None) -> bool:
    """As when a long write was cut off between its entry and its panel."""
    if row is None:
        # Only format 1's scenes have no salt, and they have no panel until they move.
        return bool(scene and scene.round and scene.salt)
    return row.mark != panel_mark(scene)
