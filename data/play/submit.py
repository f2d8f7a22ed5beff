"""The one path that every request takes: check, run the rules, commit."""

from collections.abc import Callable

from data.actions import Request
from data.actions.strike import Strike
from data.context import Context
from data.ledger.action import Action, Unconfirmed
from data.ledger.outcomes import finish
from data.play import drafts, pending
from data.play.pending import StoredRequest
from data.reports.outcomes import ApprovalRequest, Asked, Outcome
from data.visibility.permissions import require_gm
from rules.errors import Refusal
from rules.value import replace


def submit(ctx: Context, request: Request | Callable[[Context], Request]) -> Outcome:
    """A function is for a request that can only be made inside the transaction."""
    return _run(ctx, StoredRequest(request(ctx) if callable(request) else request))


def confirm(ctx: Context, token: str) -> Outcome:
    """Runs the request afresh, so it asks again if the answer would now do something else."""
    return _run(ctx, withdraw(ctx, token))


def withdraw(ctx: Context, token: str) -> StoredRequest:
    asked = pending.take(ctx, "question", token)
    if asked.person != ctx.person:
        raise Refusal("That question is for someone else.")
    return asked.stored


def approve(ctx: Context, token: str) -> Outcome:
    """Runs a player's request as that player, so approval widens no permission."""
    require_gm(ctx, "approve that")
    asked = pending.take(ctx, "approval", token)
    user = ctx.user_of(asked.person) or 0
    caller = replace(ctx.caller, user=user, roles=frozenset(), manages_server=False)
    outcome = _run(
        Context(ctx.db, caller, ctx.campaign, ctx.rng), asked.stored, approver=ctx.enrol()
    )
    if isinstance(outcome, Asked):
        raise Refusal("That would now do something that the player hasn't agreed to. Decline it.")
    return outcome


def decline(ctx: Context, token: str) -> None:
    if pending.take(ctx, "approval", token).person != ctx.person:
        require_gm(ctx, "decline someone else's request")


def _run(ctx: Context, stored: StoredRequest, *, approver: int | None = None) -> Outcome:
    action, request = Action(ctx, stored.agreed), stored.request
    action.fixed, action.approver = stored.meant, approver
    try:
        request.perform(action)
    except Unconfirmed as stop:
        stored = replace(_described(action, stored), agreed=stop.question.digest)
        return Asked(pending.hold(ctx, "question", stored), stop.question)
    if action.named_hidden:
        action.disclosure = "nothing"
        if isinstance(request, Strike):
            return drafts.keep(action, request)
    if action.needs_approval and ctx.rules.strict and not (ctx.is_gm or approver):
        stored = _described(action, stored)
        token = pending.hold(ctx, "approval", stored)
        return ApprovalRequest(token, ctx.caller.user, stored.typed, action.agreed_lines)
    return finish(action)


def _described(ctx: Context, stored: StoredRequest) -> StoredRequest:
    return replace(stored, typed=stored.typed or ctx.caller.typed, meant=stored.meant | ctx.meant)
