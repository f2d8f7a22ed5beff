"""What is stored about a person or a server."""

from itertools import islice

from data.actions import campaigns
from data.context import Context
from data.db.entries import Entry
from data.queries import exports
from data.reports.campaigns import Holding, Scope
from data.reports.entries import Report
from data.transfer.json_file import nest
from data.visibility import audience, lookup
from data.visibility.permissions import require_manager
from rules.value import replace

ENTRIES_EXPORTED = 20_000


def holdings(ctx: Context, scope: Scope) -> list[Holding]:
    """Manage Server is not the GM role, so each campaign is read with the caller's rights in it."""
    if scope == "server":
        require_manager(ctx)
    found, room = [], ENTRIES_EXPORTED
    for campaign in campaigns.everything(ctx):
        there = Context(ctx.db, ctx.caller, campaign, ctx.rng)
        sheets = lookup.owned(there) if scope == "me" else there.known.all()
        sheets = [sheet for sheet in sheets if audience.knows_numbers(sheet.who, gm=there.is_gm)]
        entries = there.entries.made_by(there.person) if scope == "me" else there.entries.all()
        reports = list(islice(filter(None, (_readable(there, e) for e in entries)), room + 1))
        kept = tuple(reports[:room])
        found.append(
            Holding(
                campaign,
                tuple(map(nest, exports.portable(there, sheets))),
                kept,
                len(reports) <= room,
            )
        )
        room -= len(kept)
    return found


def _readable(ctx: Context, entry: Entry) -> Report | None:
    own_roll = entry.kind == "roll" and entry.actor == ctx.person and not entry.by_gm
    return audience.report(ctx, replace(entry, disclosure="all") if own_roll else entry)
