"""What becomes of a request, ready for a view."""

from collections.abc import Sequence
from typing import TypeAlias

from data.context import Campaign, Context
from data.db.entries import Entry, Report
from data.ledger import revisions as messages
from data.ledger.action import Action, Question
from data.ledger.revisions import Revision
from data.visibility import audience
from data.visibility import board as scenes
from rules.events import Blow
from rules.value import Value, replace


class Done(Value, frozen=True):
    campaign: Campaign
    ref: str
    public: Report | None
    # For the caller alone, when the table is told nothing.
    private: Report | None = None
    may_post: bool = False
    pings: tuple[int, ...] = ()
    revisions: tuple[Revision, ...] = ()
    # For the GM channel.
    copy: Report | None = None
    # The channels whose boards may have changed, and whether deadlines may have.
    scenes: tuple[int, ...] = ()
    timed: bool = False


class Asked(Value, frozen=True):
    token: str
    question: Question


class Drafted(Value, frozen=True):
    token: str
    # Of the outcome shown. Buttons carry it, so that they apply what the GM saw or nothing.
    fingerprint: str
    report: Report
    notice: str = ""


class ApprovalRequest(Value, frozen=True):
    """A player's request that waits for a GM."""

    token: str
    user: int | None
    typed: str
    lines: tuple[str, ...] = ()


Outcome: TypeAlias = Done | Asked | Drafted | ApprovalRequest


def done(action: Action, entry: Entry, *, from_draft: bool = False) -> Done:
    public = audience.players_report(action, entry, just_made=True)
    revisions = tuple(messages.revisions(action, entry))
    result = Done(
        action.campaign,
        entry.ref,
        public,
        revisions=revisions,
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
    owners = (sheet.owner for sheet in map(ctx.sheet, sorted({*called, *turn})) if sheet)
    return tuple(dict.fromkeys(filter(None, map(ctx.user_of, owners))))


def _scenes(action: Action) -> tuple[int, ...]:
    if not action.changes:
        return ()
    ended = [number for entity, number in action.changes if entity == "scene"]
    return tuple({*scenes.channels(action), *ended})


def _moves_deadlines(action: Action) -> bool:
    sheets = (c.after for c in action.changes.values() if c.entity == "character" and c.after)
    return ("rules", 0) in action.changes or any(sheet.waiting for sheet in sheets)
