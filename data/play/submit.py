"""The one path that every request takes: check, run the rules, commit."""

from random import Random

from data.actions import Request
from data.actions.strike import Strike
from data.context import Table
from data.ledger import commit as ledger
from data.ledger import outcomes
from data.ledger.action import Action, Unconfirmed
from data.ledger.outcomes import Asked, Outcome, Petition
from data.play import drafts, pending
from data.play.pending import Held
from data.visibility.permissions import require_gm
from rules.errors import Refusal
from rules.totals import Totals
from rules.value import replace


def submit(table: Table, request: Request, rng: Random) -> Outcome:
    return _run(table, Held(request), rng)


def confirm(table: Table, token: str, rng: Random) -> Outcome:
    """Runs the request afresh, so it asks again if the answer would now do something else."""
    return _run(table, withdraw(table, token), rng)


def withdraw(table: Table, token: str) -> Held:
    asked = pending.take(table, "question", token)
    if asked.person != table.person:
        raise Refusal("That question is for someone else.")
    return asked.held


def approve(table: Table, token: str, rng: Random) -> Outcome:
    """Runs a player's request as that player, so approval widens no permission."""
    require_gm(table, "approve that")
    asked = pending.take(table, "approval", token)
    user = table.user_of(asked.person) or 0
    caller = replace(table.caller, user=user, roles=frozenset(), manages_server=False)
    outcome = _run(Table(table.db, caller, table.campaign), asked.held, rng, approved=True)
    if isinstance(outcome, Asked):
        raise Refusal("That would now do something that the player hasn't agreed to. Decline it.")
    return outcome


def decline(table: Table, token: str) -> None:
    if pending.take(table, "approval", token).person != table.person:
        require_gm(table, "decline someone else's request")


def _run(table: Table, held: Held, rng: Random, *, approved: bool = False) -> Outcome:
    action, request = Action(table, Totals(rng), held.agreed), held.request
    try:
        request.perform(action)
    except Unconfirmed as stop:
        held = replace(_described(table, held), agreed=stop.question.digest)
        return Asked(pending.hold(table, "question", held), stop.question)
    if action.named_hidden:
        action.disclosure = "nothing"
        if isinstance(request, Strike):
            return drafts.keep(action, request)
    if action.needs_approval and table.rules.strict and not (table.is_gm or approved):
        held = _described(table, held)
        token = pending.hold(table, "approval", held)
        return Petition(token, table.caller.user, held.typed, action.agreed_lines)
    return outcomes.done(action, ledger.commit(action))


def _described(table: Table, held: Held) -> Held:
    return replace(held, typed=held.typed or table.caller.typed)
