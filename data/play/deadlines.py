"""Waiting blows whose time is up, under the house rule `assess_after_hours`."""

import sqlite3
from random import Random

from data.context import unattended
from data.db.characters import Due
from data.ledger.action import Action
from data.ledger.outcomes import finish
from data.reports.outcomes import Done
from rules import assessment
from rules.events import Remark
from rules.value import replace


def settle(db: sqlite3.Connection, due: Due, now: int, rng: Random) -> tuple[int, Done] | None:
    """Returns the channel where the blow was dealt, or 0. None if it was assessed in time."""
    ctx = unattended(db, due.campaign, 0, rng, now)
    sheet = ctx.characters.get(due.character) if ctx else None
    if ctx is None or sheet is None:
        return None
    if not (sheet.waiting and assessment.is_overdue(sheet.waiting[0], ctx.rules, now)):
        return None
    action = Action(ctx)
    origin = ctx.entries.get(sheet.waiting[0].entry)
    action.caller = replace(ctx.caller, channel=origin.channel if origin else 0)
    action.kind, action.privileged = "assess", True
    action.disclosure = "nothing" if sheet.hidden else "all"
    action.remarks.append(Remark("out_of_time"))
    action.take(sheet, assessment.drain(sheet, ctx.rules, action.totals, now=now))
    return action.caller.channel, finish(action)
