"""A player's request that waits for a GM, under the house rule `strict`."""

from data.context import Context
from data.play import pending
from data.play.submit import request_for, run
from data.reports.outcomes import Answered, ApprovalRequest, Done
from data.visibility.permissions import require_gm
from rules.errors import Refusal
from rules.value import replace


def reopen(ctx: Context, token: str) -> ApprovalRequest:
    require_gm(ctx)
    asked = pending.find(ctx, "approval", token)
    return request_for(ctx, token, asked.person, asked.stored)


def approve(ctx: Context, token: str) -> Answered:
    """Runs it as that player and where they asked, so approval widens no permission."""
    require_gm(ctx, "approve that")
    asked = pending.take(ctx, "approval", token)
    request = request_for(ctx, token, asked.person, asked.stored)
    caller = replace(
        ctx.caller,
        user=request.user or 0,
        channel=asked.channel,
        roles=frozenset(),
        manages_server=False,
    )
    done = run(Context(ctx.db, caller, ctx.campaign, ctx.rng), asked.stored, approver=ctx.enrol())
    if not isinstance(done, Done):
        raise Refusal("That would now do something that the player hasn't agreed to. Decline it.")
    return Answered(
        request, "approved", asked.channel, asked.message, replace(done, from_panel=False)
    )


def decline(ctx: Context, token: str) -> Answered:
    asked = pending.take(ctx, "approval", token)
    own = asked.person == ctx.person
    if not own:
        require_gm(ctx, "decline someone else's request")
    request = request_for(ctx, token, asked.person, asked.stored)
    return Answered(request, "withdrawn" if own else "declined", asked.channel, asked.message)
