"""What has to go with an entry when it is taken back, and writing back what each replaced."""

from data.context import Context
from data.db.entries import Entry
from data.ledger.action import Action


def with_assessments(ctx: Context, ids: set[int]) -> set[int]:
    """A blow and its assessment go together."""
    found, queue = set(ids), list(ids)
    while queue:
        links = ctx.entries.assessment_links(queue.pop())
        new = {number for link in links for number in link} - found
        found |= new
        queue += new
    return found


def with_later(ctx: Context, ids: set[int]) -> list[Entry]:
    """Oldest first, with every later entry that built on the same things."""
    while True:
        found, things = set(ids), set()
        for entry, *thing in ctx.entries.touches_from(min(ids)):
            if entry in found or tuple(thing) in things:
                found.add(entry)
                things.add(tuple(thing))
        found = with_assessments(ctx, found)
        if found == ids:
            return [*filter(None, map(ctx.entries.get, sorted(ids)))]
        ids = found


def restore(action: Action, doomed: list[Entry]) -> None:
    for entry in reversed(doomed):
        for change in action.entries.changes(entry):
            action.change(change.entity, change.id, change.after, change.before)
            if change.entity == "rules":
                action.rules = change.before
    for change in action.changes.values():
        if change.entity == "character" and change.after:
            action.show(change.before or change.after)
