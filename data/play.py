"""The one path that every request takes: check, run the rules, commit."""

from random import Random

from data import ledger, outcomes, pending
from data.action import Action, Question, Unconfirmed
from data.actions import Request
from data.outcomes import Asked, Outcome
from data.pending import Held
from data.table import Table
from rules.errors import Refusal
from rules.totals import Totals


def submit(table: Table, request: Request, rng: Random, agreed: Question | None = None) -> Outcome:
    ledger.refuse_redelivery(table)
    action = Action(table, Totals(rng), agreed)
    try:
        request.perform(action)
    except Unconfirmed as stop:
        return Asked(pending.hold(table, "question", Held(request, stop.question)), stop.question)
    return outcomes.done(action, ledger.commit(action))


def confirm(table: Table, token: str, rng: Random) -> Outcome:
    """Runs the request afresh, so it asks again if the answer would now do something else."""
    held = dismiss(table, token)
    return submit(table, held.request, rng, held.question)


def dismiss(table: Table, token: str) -> Held:
    asked = pending.take(table, "question", token)
    if asked.person != table.person:
        raise Refusal("That question is for someone else.")
    return asked.held
