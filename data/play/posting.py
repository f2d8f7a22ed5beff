"""Telling the table about an entry that the GM made in private."""

from data.context import Context
from data.ledger.outcomes import pings
from data.reports.outcomes import Done
from data.visibility import audience
from data.visibility.permissions import require_gm
from rules.errors import Refusal
from rules.value import replace


def post(ctx: Context, ref: str) -> Done:
    require_gm(ctx, "post that")
    entry = ctx.entries.by_ref(ref)
    if entry is None:
        raise Refusal("That entry isn't in this campaign's history.")
    if entry.undone:
        raise Refusal("That has been undone, so there is nothing to post.")
    if entry.posted:
        raise Refusal("That has already been posted.")
    if entry.disclosure == "nothing":
        entry = replace(entry, disclosure="all")
    report = audience.players_report(ctx, entry)
    if report is None:
        raise Refusal("It is all about hidden characters, so there is nothing to tell the table.")
    ctx.entries.update(replace(entry, posted=True))
    return Done(ctx.campaign, ref, report, pings=pings(ctx, report))


def mark_unposted(ctx: Context, ref: str) -> None:
    """Discord refused the message, so Post has to work again."""
    if entry := ctx.entries.by_ref(ref):
        ctx.entries.update(replace(entry, posted=False))
