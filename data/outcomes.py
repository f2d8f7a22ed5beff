"""What becomes of a request, ready for a view."""

from typing import TypeAlias

from data import audience, messages
from data.action import Action, Question
from data.entry import Entry, Report
from data.messages import Revision
from data.table import Campaign, Table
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


class Asked(Value, frozen=True):
    token: str
    question: Question


class Drafted(Value, frozen=True):
    token: str
    # Of the outcome shown. Buttons carry it, so that they apply what the GM saw or nothing.
    fingerprint: str
    report: Report
    notice: str = ""


class Petition(Value, frozen=True):
    """A player's request that waits for a GM."""

    token: str
    user: int | None
    typed: str
    lines: tuple[str, ...] = ()


Outcome: TypeAlias = Done | Asked | Drafted | Petition


def done(action: Action, entry: Entry, *, from_draft: bool = False) -> Done:
    public = audience.players_report(action, entry)
    revisions = tuple(messages.revisions(action, entry))
    result = Done(action.campaign, entry.ref, public, revisions=revisions)
    secret = entry.kind == "blind" or from_draft or (action.is_gm and public is None)
    if secret and action.campaign.gm_channel:
        result = replace(result, copy=audience.gm_report(action, entry))
    if entry.kind == "blind" and not action.is_gm:
        return result
    if public:
        return replace(result, pings=pings(action, public))
    # A player's own private roll is still the players' version.
    own = audience.report(action, entry if action.is_gm else replace(entry, disclosure="all"))
    return replace(result, private=own, may_post=action.is_gm)


def pings(table: Table, report: Report) -> tuple[int, ...]:
    """The users who now have something to do."""
    called = {event.who.id for event in report.events if isinstance(event, Blow) and event.waits}
    owners = (sheet.owner for sheet in map(table.sheet, sorted(called)) if sheet)
    return tuple(dict.fromkeys(filter(None, map(table.user_of, owners))))
