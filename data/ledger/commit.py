"""Writing an action down, and working out who is told what."""

from collections.abc import Sequence

from data.context import Context
from data.db import campaigns
from data.db.entries import Change, Contents, Entry
from data.ledger.action import Action
from data.ledger.revisions import revisions
from data.reports.entries import Report
from data.reports.outcomes import Done
from data.visibility import audience
from rules.events import Blow, subjects
from rules.standing import standing
from rules.value import replace


def contents_of(action: Action) -> Contents:
    standings = (
        standing(action.current(sheet), action.rules, before=sheet)
        for sheet in action.shown.values()
    )
    return Contents(
        action.rules,
        tuple(action.events),
        tuple(standings),
        action.note,
        tuple(action.remarks),
        action.marks,
    )


def commit(action: Action, *, from_draft: bool = False) -> Done:
    entry = Entry(
        contents=contents_of(action),
        at=action.caller.now,
        id=action.entry_id,
        channel=action.caller.channel,
        actor=action.enrol() if action.caller.user else None,
        disclosure=action.disclosure,
        kind=action.kind,
        by_gm=action.is_gm or action.privileged,
        rolled=action.totals.dice > 0 or action.secret_dice,
        posted=action.disclosure != "nothing",
    )
    made = [change for change in action.changes.values() if change.before != change.after]
    mentioned = {who.id for who in subjects(action.events, others=True)}
    entry = action.entries.add(entry, action.caller.interaction, made, mentioned, action.settled())
    _apply(action, made)
    return _done(action, entry, from_draft=from_draft)


def _apply(ctx: Context, changes: Sequence[Change]) -> None:
    ctx.characters.put([(c.id, c.before, c.after) for c in changes if c.entity == "character"])
    for change in changes:
        if change.entity == "wound":
            ctx.characters.put_wound(change.id, change.before, change.after)
        elif change.entity == "scene":
            ctx.scenes.put(change.id, change.after)
        elif change.entity == "rules":
            campaigns.set_rules(ctx.db, ctx.campaign.id, change.after)
        elif change.entity == "armoury":
            campaigns.set_armoury(ctx.db, ctx.campaign.id, change.after)


def _done(action: Action, entry: Entry, *, from_draft: bool) -> Done:
    public = audience.players_report(action, entry, just_made=True)
    result = Done(
        action.campaign,
        entry.ref,
        public,
        revisions=tuple(revisions(action, entry)),
        scenes=_scenes(action),
        timed=action.rules.assess_after_hours > 0 and _moves_deadlines(action),
    )
    secret = (
        entry.kind == "blind" or from_draft or action.tell_gm or (action.is_gm and public is None)
    )
    if secret and action.campaign.gm_channel:
        result = replace(result, copy=audience.gm_report(action, entry))
    if entry.kind == "blind" and not action.is_gm:
        return result
    if public:
        return replace(result, pings=pings(action, public, action.called))
    # A player's own private roll is still the players' version.
    own = audience.report(action, entry if action.is_gm else replace(entry, disclosure="all"))
    return replace(result, private=own, may_post=action.is_gm)


def pings(ctx: Context, report: Report, turn: Sequence[int] = ()) -> tuple[int, ...]:
    """The users who now have something to do."""
    called = {event.who.id for event in report.events if isinstance(event, Blow) and event.waits}
    owners = (sheet.owner for sheet in map(ctx.characters.get, sorted({*called, *turn})) if sheet)
    return tuple(dict.fromkeys(filter(None, map(ctx.user_of, owners))))


def _scenes(action: Action) -> tuple[int, ...]:
    if not action.changes:
        return ()
    ended = [number for entity, number in action.changes if entity == "scene"]
    return tuple({*action.scenes.channels(), *ended})


def _moves_deadlines(action: Action) -> bool:
    sheets = (c.after for c in action.changes.values() if c.entity == "character" and c.after)
    return ("rules", 0) in action.changes or any(sheet.waiting for sheet in sheets)
