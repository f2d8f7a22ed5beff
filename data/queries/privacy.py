"""What is stored about a person or a server."""

from collections.abc import Iterable
from itertools import islice
from typing import get_args

from data.actions import campaigns
from data.context import Context
from data.db.entries import Entry
from data.db.erasure import Erasure
from data.db.pending import Kind
from data.play import pending
from data.queries import exports
from data.reports.campaigns import Holding, Scope
from data.reports.entries import Report
from data.transfer.json_file import nest
from data.transfer.records import Portable
from data.visibility import audience, lookup
from data.visibility.permissions import require_manager
from rules.events import Check
from rules.sheet import Sheet
from rules.value import replace

ENTRIES_EXPORTED = 20_000


def holdings(ctx: Context, scope: Scope) -> list[Holding]:
    """Manage Server is not the GM role, so each campaign is read with the caller's rights in it."""
    if scope == "server":
        require_manager(ctx)
    found, room = [], ENTRIES_EXPORTED
    for campaign in campaigns.everything(ctx):
        there = Context(ctx.db, ctx.caller, campaign, ctx.rng)
        found.append(_own(there, room) if scope == "me" else _whole(there, room))
        room -= len(found[-1].reports)
    return found


def _whole(ctx: Context, room: int) -> Holding:
    sheets = [s for s in ctx.known.all() if audience.knows_numbers(s.who, gm=ctx.is_gm)]
    held = _holding(ctx, sheets, ctx.entries.all(), room)
    if not ctx.is_gm:
        return held
    bestiary = tuple(nest(Portable(creature)) for creature in ctx.bestiary.all())
    return replace(held, bestiary=bestiary, encounters=tuple(ctx.encounters.all()))


def _own(ctx: Context, room: int) -> Holding:
    """All that erasing them would take."""
    theirs = Erasure(ctx.db, ctx.campaign.id).characters_of(ctx.person)
    sheets = lookup.owned(ctx)
    gone = theirs.keys() - {sheet.id for sheet in sheets}
    kinds = get_args(Kind) if ctx.is_gm else ("approval",)
    waiting = (item for kind in kinds for item in pending.newest(ctx, kind))
    return replace(
        _holding(ctx, sheets, ctx.entries.concerning(ctx.person, theirs), room),
        deleted=tuple(map(nest, exports.portable(ctx, [theirs[n][-1] for n in sorted(gone)]))),
        waiting=tuple(item.stored.typed for item in waiting if item.person == ctx.person),
    )


def _holding(ctx: Context, sheets: list[Sheet], entries: Iterable[Entry], room: int) -> Holding:
    reports = list(islice(filter(None, (_readable(ctx, entry) for entry in entries)), room + 1))
    characters = tuple(map(nest, exports.portable(ctx, sheets)))
    return Holding(ctx.campaign, characters, tuple(reports[:room]), len(reports) <= room)


def _readable(ctx: Context, entry: Entry) -> Report | None:
    if entry.kind in ("roll", "blind") and entry.actor == ctx.person and not entry.by_gm:
        if entry.kind == "blind" and not ctx.is_gm:
            unseen = tuple(Check(event.who, None) for event in entry.contents.events)
            entry = replace(entry, contents=replace(entry.contents, events=unseen))
        entry = replace(entry, disclosure="all")
    return audience.report(ctx, entry)
