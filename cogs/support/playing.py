"""Submitting a request, showing what became of it, and all that follows from that."""

from collections.abc import Callable
from dataclasses import replace

from discord import ButtonStyle

from cogs.aftermath import follow_up
from cogs.render import drafts as draft_view
from cogs.render import notices
from cogs.render import result as result_view
from cogs.render.reply import Button, Reply
from cogs.support import posting
from cogs.support.call import Call
from data.actions import Request
from data.context import Context
from data.play import submit as play
from data.play.posting import mark_unposted
from data.reports.outcomes import ApprovalRequest, Asked, Done, Drafted, Outcome


async def submit(call: Call, request: Request | Callable[[Context], Request]) -> Reply:
    return show(await perform(call, request))


async def perform(call: Call, request: Request | Callable[[Context], Request]) -> Outcome:
    def job(ctx: Context) -> Outcome:
        return play.submit(ctx, request(ctx) if callable(request) else request)

    return await commit(call, job)


async def commit(call: Call, job: Callable[[Context], Outcome]) -> Outcome:
    outcome = await call.write(job)
    if isinstance(outcome, Done):
        call.afterwards.append(lambda: follow_up(call.bot, outcome, call.revised))
    return outcome


def show(outcome: Outcome) -> Reply:
    if isinstance(outcome, Asked):
        return notices.question(outcome)
    if isinstance(outcome, Drafted):
        return draft_view.draft(outcome)
    if isinstance(outcome, ApprovalRequest):
        return notices.petition(outcome)
    if outcome.public:
        shows = (outcome.campaign.id, outcome.ref)
        return replace(result_view.result(outcome.public), pings=outcome.pings, shows=shows)
    if outcome.private is None:
        return Reply(text="🎲 Rolled blind. Only the GM can see the result.")
    reply = result_view.result(outcome.private, private=True)
    if outcome.may_post:
        reply.buttons.insert(0, Button("Post", "post", (outcome.ref,), ButtonStyle.primary))
    return reply


def in_place(reply: Reply, stub: str = "Done.") -> Reply:
    """Answers a private message's button. What is public has to be a new message."""
    if reply.private:
        return replace(reply, replaces=True)
    return Reply(text=stub, replaces=True, then=reply)


async def tell_table(call: Call, channel: int, done: Done) -> Reply:
    """Posts as the bot, so that the message shows nothing of the GM's command."""
    if await posting.send(call.bot, channel, show(done)):
        return Reply(text="Posted.", replaces=True)
    await call.write(lambda ctx: mark_unposted(ctx, done.ref))
    return Reply(
        text="⚠️ It is applied and in the history, but Discord refused my message. "
        "Check that I have View Channel and Send Messages there, then post it again.",
        buttons=[Button("Post", "post", (done.ref,), ButtonStyle.primary)],
        replaces=True,
    )
