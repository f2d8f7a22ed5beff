"""Committing an action, and working out who is told what."""

from data.context import Context
from data.ledger.action import Action
from data.ledger.commit import commit
from data.ledger.handovers import handovers
from data.ledger.revisions import messages_at_stake, revisions
from data.reports.entries import Report
from data.reports.outcomes import Done
from data.visibility import audience
from rules.events import Blow
from rules.value import replace


def finish(action: Action, *, from_draft: bool = False) -> Done:
    at_stake = messages_at_stake(action)
    entry = commit(action)
    public = audience.players_report(action, entry, just_made=True)
    result = Done(
        action.campaign,
        entry.ref,
        public,
        revisions=revisions(action, at_stake),
        scenes=_scenes(action),
        resumed=_resumed(action),
        only_assesses=entry.kind == "assess",
        secret_options=action.secret_options and action.is_gm and not action.repeats,
        timed=_moves_deadlines(action),
        handovers=handovers(action),
        from_panel=action.from_panel,
        unseen=tuple(action.unseen) if action.is_gm else (),
    )
    secret = (
        entry.kind == "blind" or from_draft or action.unseen or (action.is_gm and public is None)
    )
    if secret and action.campaign.gm_channel:
        result = replace(result, copy=audience.gm_report(action, entry))
    if entry.kind == "blind" and not action.is_gm:
        return result
    if public:
        return replace(result, pings=pings(action, public))
    # A player's own private roll is still the players' version.
    if_posted = audience.players_report(action, replace(entry, disclosure="all"), just_made=True)
    if not action.is_gm:
        return replace(result, private=if_posted)
    may_post = if_posted is not None and not action.unpostable
    return replace(result, private=audience.gm_report(action, entry), may_post=may_post)


def pings(ctx: Context, report: Report) -> tuple[int, ...]:
    """The users who now have something to do."""
    called = {event.who.id for event in report.events if isinstance(event, Blow) and event.waits}
    owners = (sheet.owner for sheet in map(ctx.characters.get, sorted(called)) if sheet)
    return tuple(dict.fromkeys(filter(None, map(ctx.user_of, owners))))


def _scenes(action: Action) -> tuple[int, ...]:
    if not action.changes:
        return ()
    ended = [number for entity, number in action.changes if entity == "scene"]
    return tuple({*action.scenes.channels(), *ended})


def _resumed(action: Action) -> tuple[int, ...]:
    scenes = (change for change in action.changes.values() if change.entity == "scene")
    return tuple(c.id for c in scenes if action.undone and c.after and not c.before)


def _moves_deadlines(action: Action) -> bool:
    rules, entities = action.rules, {entity for entity, _ in action.changes}
    if (rules.remind_after_hours or rules.skip_after_hours) and entities & {"rules", "scene"}:
        return True
    sheets = (c.after for c in action.changes.values() if c.entity == "character" and c.after)
    waits = "rules" in entities or any(sheet.unsettled for sheet in sheets)
    return rules.assess_after_hours > 0 and waits
