"""Everything that the GM's screen shows."""

from itertools import islice

from data.context import Context
from data.db.pending import Kind
from data.play import pending
from data.queries.characters import roster
from data.reports.screen import LISTED, Open, Screen
from data.visibility import audience
from data.visibility.board import hidden_turns
from data.visibility.permissions import require_gm

CHARACTERS = 6


def screen(ctx: Context, number: int) -> Screen:
    require_gm(ctx)
    blind = islice(ctx.entries.blind_rolls(), LISTED)
    return Screen(
        roster(ctx, number, CHARACTERS, private=True),
        _open(ctx, "draft"),
        _open(ctx, "approval"),
        tuple(audience.gm_report(ctx, entry) for entry in blind),
        tuple((sheet.who, len(sheet.waiting)) for sheet in ctx.known.waiting()),
        hidden_turns(ctx),
    )


def _open(ctx: Context, kind: Kind) -> tuple[Open, ...]:
    newest = pending.newest(ctx, kind, LISTED + 1)
    return tuple(Open(item.token, item.stored.typed, item.at) for item in newest)
