"""The messages that show entries, and retelling an entry once its blows are assessed."""

from data.context import Context
from data.db.entries import Entry
from data.ledger.action import Action
from data.reports.outcomes import Revision
from data.visibility import audience
from rules.events import Assessed, Blow
from rules.value import replace

# Of the messages of entries undone together, only the latest are edited.
_MOST_STRUCK = 25


def revision(ctx: Context, entry: Entry) -> list[Revision]:
    report = audience.players_report(ctx, entry) if entry.message else None
    return [Revision(entry.channel, entry.message, report)] if report and entry.message else []


def revisions(action: Action, latest: Entry) -> list[Revision]:
    """For entries undone, and those whose blows were settled or now offer a different choice."""
    origins = action.settled()
    for change in action.changes.values():
        if change.entity == "character" and change.before and change.after:
            before, after = change.before.waiting, change.after.waiting
            origins |= {blow.entry for blow in after if blow not in before}
            # The first blow's choices depend on the rest of the sheet.
            if after and replace(change.before, waiting=before[:1]) != replace(
                change.after, waiting=after[:1]
            ):
                origins.add(after[0].entry)
    retold = [
        _retold(action, entry, latest)
        for entry in map(action.entries.get, sorted(origins - {latest.id}))
        if entry and not entry.undone
    ]
    return [
        shown
        for entry in (*retold, *action.undone[-_MOST_STRUCK:])
        for shown in revision(action, entry)
    ]


def _retold(ctx: Context, origin: Entry, latest: Entry) -> Entry:
    """The entry as if its blows had been assessed on the spot. The ledger itself never changes."""
    told = [entry.contents for entry in (*ctx.entries.settling(origin.id), latest)]
    settled = {
        event.assessment.token: event.assessment
        for contents in told
        for event in contents.events
        if isinstance(event, Assessed)
    }
    events = tuple(
        replace(event, assessment=steps, fatal=event.fatal or steps.fatal)
        if isinstance(event, Blow) and (steps := settled.get(event.token))
        else event
        for event in origin.contents.events
    )
    newest = {standing.who.id: standing for contents in told for standing in contents.standings}
    standings = tuple(
        replace(newest.get(old.who.id, old), who=old.who, was=old.was, band_was=old.band_was)
        for old in origin.contents.standings
    )
    return replace(origin, contents=replace(origin.contents, events=events, standings=standings))
