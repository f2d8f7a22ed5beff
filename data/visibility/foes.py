"""Whom a character could attack, and what the ledger remembers of their last few blows."""

from collections.abc import Iterable, Iterator
from itertools import islice

from data.context import Context
from data.db.entries import END, Entry
from rules.events import Blow, in_effect
from rules.sheet import Sheet
from rules.state import is_dead
from rules.text import natural_order

# Of the entries that name a character, this many are read.
_RECENT = 40


def foes_of(ctx: Context, sheet: Sheet, among: Iterable[Sheet]) -> list[Sheet]:
    """The living and visible, the last target first. Fellow players come last, under `pvp`."""
    pvp = ctx.rules.pvp and sheet.kind == "player"
    foes = [
        other
        for other in among
        if (is_against(sheet, other) or (pvp and other.owner != sheet.owner))
        and not (other.hidden or other.away or is_dead(other, ctx.rules))
    ]
    last = _last_target(ctx, sheet) if len(foes) > 1 else None
    return sorted(
        foes, key=lambda o: (o.id != last, not is_against(sheet, o), natural_order(o.name))
    )


def is_against(sheet: Sheet, other: Sheet) -> bool:
    return (sheet.kind == "player") != (other.kind == "player")


def _last_target(ctx: Context, sheet: Sheet) -> int | None:
    for entry in _recent(ctx, sheet):
        for event in in_effect(entry.contents.events if entry.disclosure != "nothing" else ()):
            if isinstance(event, Blow) and event.attacker and event.attacker.id == sheet.id:
                return event.who.id
    return None


def _recent(ctx: Context, sheet: Sheet) -> Iterator[Entry]:
    entries = islice(ctx.entries.mentioning(sheet.id, END, older=True), _RECENT)
    return (entry for entry in entries if not entry.undone)
