"""Committing an action, and working out who is told what."""

from collections.abc import Sequence

from data.context import Context
from data.ledger.action import Action
from data.ledger.revisions import revisions
from data.reports.entries import Report
from data.reports.outcomes import Done
from data.visibility import audience
from rules.events import Blow
from rules.value import replace


def finish(action: Action, *, from_draft: bool = False) -> Done:
    entry = action.commit()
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
