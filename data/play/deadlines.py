"""Waiting blows whose time is up, under the house rule `assess_after_hours`."""

import sqlite3
from random import Random

from data.ledger import commit as ledger
from data.ledger import outcomes
from data.ledger.action import Action
from data.ledger.outcomes import Done
from data.opening import unattended
from rules import assessment
from rules.events import Remark
from rules.totals import Totals
from rules.value import Value, replace


class Due(Value, frozen=True):
    at: int
    server: int
    campaign: int
    character: int


def upcoming(db: sqlite3.Connection) -> list[Due]:
    """Every character's first waiting blow that has a deadline, soonest first."""
    found = db.execute(
        "SELECT waiting_since + 3600 * json_extract(rules, '$.assess_after_hours') AS due,"
        " server_id, campaign_id, characters.id"
        " FROM characters INDEXED BY characters_waiting CROSS JOIN campaigns"
        " ON campaigns.id = campaign_id WHERE waiting_since IS NOT NULL AND due ORDER BY due"
    )
    return [Due(*row) for row in found]


def settle(db: sqlite3.Connection, due: Due, now: int, rng: Random) -> tuple[int, Done] | None:
    """Returns the channel where the blow was dealt, or 0. None if it was assessed in time."""
    ctx = unattended(db, due.campaign, 0, now)
    sheet = ctx.sheet(due.character) if ctx else None
    if ctx is None or sheet is None:
        return None
    if not (sheet.waiting and assessment.is_overdue(sheet.waiting[0], ctx.rules, now)):
        return None
    action = Action(ctx, Totals(rng))
    origins = ledger.entries(ctx, "id = ?", sheet.waiting[0].entry)
    action.caller = replace(ctx.caller, channel=next((entry.channel for entry in origins), 0))
    action.kind, action.privileged = "assess", True
    action.disclosure = "nothing" if sheet.hidden else "all"
    action.remarks.append(Remark("out_of_time"))
    action.take(sheet, assessment.drain(sheet, ctx.rules, action.totals, now=now))
    return action.caller.channel, outcomes.done(action, ledger.commit(action))
