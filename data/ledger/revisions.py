"""Entries as they should read now, and the messages that an action leaves out of date."""

from itertools import islice

from data.context import Context
from data.db.tables.entries import Entry
from data.ledger.action import Action
from data.reports.outcomes import Revision
from data.visibility import audience
from data.visibility.foes import open_riposte
from rules import limits
from rules.events import Blow, Event, Undid, in_effect, settles, with_costs
from rules.sheet import Landed, Sheet
from rules.standing import Standing, standing
from rules.value import replace

# One action edits the messages of this many undone entries, and of as many for each character.
_MOST = 25
_MOST_IN_ALL = 200


def retold(ctx: Context, entry: Entry) -> Entry:
    """With its blows as they now stand: defended, assessed, waiting or gone."""
    contents = entry.contents
    dealt = {e.token for e in in_effect(contents.events) if isinstance(e, Blow) and e.waits}
    if entry.undone or not (dealt or any(old.waiting for old in contents.standings)):
        return _with_open_ripostes(ctx, entry, [entry])
    later = list(ctx.entries.settling(entry.id))
    sheets = ctx.characters.by_id(old.who.id for old in contents.standings)
    waiting = {blow.token for sheet in sheets.values() for blow in sheet.unsettled}
    events = tuple(
        replace(e, token="") if isinstance(e, Blow) and e.waits and e.token not in waiting else e
        for e in with_costs(contents.events, [e for told in (entry, *later) for e in _events(told)])
    )
    standings = (
        _standing(ctx, entry, old, sheets.get(old.who.id), later, dealt) if old.waiting else old
        for old in contents.standings
    )
    now = replace(contents, events=events, standings=tuple(filter(None, standings)))
    return _with_open_ripostes(ctx, replace(entry, contents=now), [entry, *later])


def messages_at_stake(action: Action) -> dict[int, Revision]:
    """By entry, what each message that the action might outdate says. Ask before committing."""
    numbers = {*action.undone[-_MOST:]} | _offering_ripostes(action)
    numbers |= {action.repeats.id} if action.repeats else set()
    for event in action.events[-_MOST:]:
        if isinstance(event, Undid) and (first := action.entries.id_of(event.ref)):
            numbers.add(first)
    for change in action.changes.values():
        sides = (change.before, change.after) if change.entity == "character" else ()
        if origins := {blow.entry for sheet in sides if sheet for blow in sheet.unsettled}:
            since = action.entries.ids_mentioning(change.id, min(origins), older=False)
            numbers |= origins | {*islice(since, _MOST)}
    found, events = {}, 0
    for number in sorted(numbers, reverse=True)[:_MOST_IN_ALL]:
        if events < limits.ENTRY_EVENTS and (now := shown(action, number)):
            found[number] = now
            events += len(now.report.events) if now.report else 0
    return dict(reversed(found.items()))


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


def of_message(ctx: Context, message: int) -> Revision | None:
    """If it shows one of the latest entries."""
    found = (entry for entry in islice(ctx.entries.all(), _MOST) if entry.message == message)
    return next((shown(ctx, entry.id) for entry in found), None)


def _events(entry: Entry) -> list[Event]:
    return list(in_effect(entry.contents.events))


def _with_open_ripostes(ctx: Context, entry: Entry, parts: list[Entry]) -> Entry:
    """`parts` are the entries that tell of its blows."""

    def as_now(event: Event) -> Event:
        if not (isinstance(event, Blow) and event.riposte == "earned"):
            return event
        sheet = ctx.characters.get(event.who.id)
        earned = open_riposte(ctx, sheet) if sheet else None
        stands = earned and any(earned.entry.id == part.id for part in parts)
        return event if stands else replace(event, riposte="")

    return replace(
        entry, contents=replace(entry.contents, events=tuple(map(as_now, entry.contents.events)))
    )


def _offering_ripostes(action: Action) -> set[int]:
    """The entries whose Riposte the action may use up or make pointless."""
    changed = {c.id for c in action.changes.values() if c.entity == "character"}
    players = (
        action.characters.players() if action.rules.riposte and (changed or action.acting) else []
    )
    earned = filter(None, (open_riposte(action, sheet) for sheet in players))
    return {
        number
        for one in earned
        for number in (one.entry.id, *action.entries.settled_by(one.entry.id))
    }


def _standing(
    ctx: Context,
    origin: Entry,
    old: Standing,
    sheet: Sheet | None,
    later: list[Entry],
    dealt: set[str],
) -> Standing | None:
    """None where the only sheet to show would mix in what some other act did."""
    own = [
        (events, new)
        for settler in later
        if (events := [e for e in _events(settler) if e.who and e.who.id == old.who.id])
        for new in settler.contents.standings
        if new.who.id == old.who.id
    ]
    # Injury is dealt with the blow, which a defence completes.
    defended = [
        new
        for events, new in own
        if any(isinstance(e, Blow) and e.answers in dealt for e in events)
    ]
    as_told = {"who": old.who, "track": (defended or [old])[-1].track, "band_was": old.band_was}
    left = [
        blow
        for blow in (sheet.unsettled if sheet else ())
        if blow.entry <= origin.id and not (isinstance(blow, Landed) and blow.silent)
    ]
    if sheet and left:
        return replace(standing(sheet, ctx.rules), **as_told, waiting=len(left))
    if not own or not all(settles(event) in dealt for event in own[-1][0]):
        return None
    return replace(own[-1][1], **as_told, was=old.was, waiting=0, choice=None, threat=None)
