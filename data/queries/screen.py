"""Everything that the GM's screen shows."""

from data.context import Context
from data.db.entries import Report
from data.ledger import commit as ledger
from data.play import pending
from data.queries import characters as queries
from data.reports.paging import Page
from data.visibility import audience, lookup
from data.visibility import board as scenes
from data.visibility.audience import Profile
from data.visibility.permissions import require_gm
from rules.sheet import Who
from rules.value import Value

CHARACTERS = 6
LISTED = 5


class Open(Value, frozen=True):
    token: str
    typed: str
    at: int


class Screen(Value, frozen=True):
    characters: Page[Profile]
    drafts: tuple[Open, ...]
    petitions: tuple[Open, ...]
    blind: tuple[Report, ...]
    waiting: tuple[tuple[Who, int], ...]
    hidden_turns: tuple[Who, ...]


def screen(ctx: Context, number: int) -> Screen:
    require_gm(ctx)
    blind = ledger.entries(ctx, f"kind = 'blind' ORDER BY id DESC LIMIT {LISTED}")
    return Screen(
        queries.roster(ctx, number, CHARACTERS, private=True),
        _open(ctx, "draft"),
        _open(ctx, "approval"),
        tuple(audience.gm_report(ctx, entry) for entry in blind),
        tuple((sheet.who, len(sheet.waiting)) for sheet in lookup.waiting(ctx)),
        scenes.hidden_turns(ctx),
    )


def _open(ctx: Context, kind: pending.PendingKind) -> tuple[Open, ...]:
    newest = pending.waiting(ctx, kind, f"1 ORDER BY rowid DESC LIMIT {LISTED + 1}")
    return tuple(Open(item.token, item.stored.typed, item.at) for item in newest)
