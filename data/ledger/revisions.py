"""Entries as they should read now, and the messages that an action leaves out of date."""

from itertools import islice

from data.context import Context
from data.db.entries import Entry
from data.ledger.action import Action
from data.reports.outcomes import Revision
from data.visibility import audience
from rules.events import Assessed, Blow, Event, Undid, in_effect, with_costs
from rules.sheet import Sheet
from rules.standing import Standing, standing
from rules.value import replace

# One action edits the messages of this many undone entries, and of as many for each character.
_MOST = 25


def retold(ctx: Context, entry: Entry) -> Entry:
    """With its blows as they now stand: assessed, waiting or gone."""
    contents = entry.contents
    dealt = {e.token for e in in_effect(contents.events) if isinstance(e, Blow) and e.waits}
    if entry.undone or not (dealt or any(old.waiting for old in contents.standings)):
        return entry
    later = list(ctx.entries.settling(entry.id))
    sheets = ctx.characters.by_id(old.who.id for old in contents.standings)
    waiting = {blow.token for sheet in sheets.values() for blow in sheet.waiting}
    events = tuple(
        replace(e, token="") if isinstance(e, Blow) and e.waits and e.token not in waiting else e
        for e in with_costs(contents.events, [e for told in (entry, *later) for e in _events(told)])
    )
    standings = (
        _standing(ctx, entry, old, sheets.get(old.who.id), later, dealt) if old.waiting else old
        for old in contents.standings
    )
    now = replace(contents, events=events, standings=tuple(filter(None, standings)))
    return replace(entry, contents=now)


def messages_at_stake(action: Action) -> dict[int, Revision]:
    """By entry, what each message that the action might outdate says. Ask before committing."""
    numbers = {entry.id for entry in action.undone[-_MOST:]}
    for event in action.events[-_MOST:]:
        if isinstance(event, Undid) and (first := action.entries.by_ref(event.ref)):
            numbers.add(first.id)
    for change in action.changes.values():
        sides = (change.before, change.after) if change.entity == "character" else ()
        if origins := {blow.entry for sheet in sides if sheet for blow in sheet.waiting}:
            since = action.entries.mentioning(change.id, min(origins), older=False)
            numbers |= origins | {entry.id for entry in islice(since, _MOST)}
    return {number: now for number in sorted(numbers) if (now := shown(action, number))}


def revisions(ctx: Context, before: dict[int, Revision]) -> tuple[Revision, ...]:
    """Only those that differ: an edit that changed nothing would hint at a secret."""
    after = ((shown(ctx, number), was) for number, was in before.items())
    return tuple(now for now, was in after if now and now != was)


def shown(ctx: Context, number: int) -> Revision | None:
    """What an entry's message should say, if it has one."""
    entry = ctx.entries.get(number)
    if entry is None or entry.message is None:
        return None
    report = audience.players_report(ctx, retold(ctx, entry))
    if report and entry.undone and entry.kind != "undo":
        report = replace(report, redone=ctx.entries.is_redone(entry))
    return Revision(entry.channel, entry.message, report) if report or entry.undone else None


def _events(entry: Entry) -> list[Event]:
    return list(in_effect(entry.contents.events))


def _standing(
    ctx: Context,
    origin: Entry,
    old: Standing,
    sheet: Sheet | None,
    later: list[Entry],
    dealt: set[str],
) -> Standing | None:
    """None where the only sheet to show would mix in what some other act did."""
    left = [b for b in sheet.waiting if b.entry <= origin.id and not b.silent] if sheet else []
    as_told = {"who": old.who, "track": old.track, "band_was": old.band_was}
    if sheet and left:
        return replace(standing(sheet, ctx.rules), **as_told, waiting=len(left))
    for settler in reversed(later):
        events = [event for event in _events(settler) if event.who and event.who.id == old.who.id]
        after = [new for new in settler.contents.standings if new.who.id == old.who.id]
        if not (events and after):
            continue
        if not all(isinstance(e, Assessed) and e.assessment.token in dealt for e in events):
            return None
        return replace(after[0], **as_told, was=old.was, waiting=0, choice=None)
    return None
