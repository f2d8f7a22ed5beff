"""Submitting a request, showing what became of it, and all that follows from that."""

from collections.abc import Callable
from dataclasses import replace

from discord import ButtonStyle

from cogs import posting
from cogs.aftermath import follow_up
from cogs.call import Call
from cogs.declare import button
from cogs.views import drafts as draft_view
from cogs.views import notices
from cogs.views import result as result_view
from cogs.views.reply import Button, Reply
from data import play, queries
from data.actions import Request
from data.outcomes import Asked, Done, Drafted, Outcome, Petition
from data.posting import mark_unposted, post
from data.table import Table

_CANCELLED = Reply(text="Cancelled. Nothing has changed.", replaces=True)


async def submit(call: Call, request: Request | Callable[[Table], Request]) -> Reply:
    return show(await perform(call, request))


async def perform(call: Call, request: Request | Callable[[Table], Request]) -> Outcome:
    def job(table: Table) -> Outcome:
        return play.submit(table, request(table) if callable(request) else request, call.bot.rng)

    return await commit(call, job)


async def commit(call: Call, job: Callable[[Table], Outcome]) -> Outcome:
    outcome = await call.write(job)
    if isinstance(outcome, Done):
        call.afterwards.append(lambda: follow_up(call.bot, outcome, call.revised))
    return outcome


def show(outcome: Outcome) -> Reply:
    if isinstance(outcome, Asked):
        return notices.question(outcome)
    if isinstance(outcome, Drafted):
        return draft_view.draft(outcome)
    if isinstance(outcome, Petition):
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
    await call.write(lambda table: mark_unposted(table, done.ref))
    return Reply(
        text="⚠️ It is applied and in the history, but Discord refused my message. "
        "Check that I have View Channel and Send Messages there, then post it again.",
        buttons=[Button("Post", "post", (done.ref,), ButtonStyle.primary)],
        replaces=True,
    )


@button("post")
async def post_entry(call: Call, ref: str) -> Reply:
    posting.require_can_post(call, call.caller.channel)
    done = await call.write(lambda table: post(table, ref))
    return await tell_table(call, call.caller.channel, done)


@button("confirm")
async def confirm(call: Call, token: str) -> Reply:
    return in_place(
        show(await commit(call, lambda table: play.confirm(table, token, call.bot.rng)))
    )


@button("cancel")
async def cancel(call: Call, token: str) -> Reply:
    await call.write(lambda table: play.dismiss(table, token))
    return _CANCELLED


@button("dismiss")
async def dismiss(_: Call) -> Reply:
    return _CANCELLED


@button("details")
async def details(call: Call, ref: str, page: str) -> Reply:
    report = await call.read(lambda table: queries.working(table, ref, full=True))
    return result_view.working(report, "details", ref, int(page))


@button("rolls")
async def all_rolls(call: Call, ref: str, page: str) -> Reply:
    report = await call.read(lambda table: queries.working(table, ref, full=False))
    return result_view.working(report, "rolls", ref, int(page))
