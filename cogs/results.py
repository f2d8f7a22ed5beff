"""The buttons on results and on questions."""

from cogs.render import result as result_view
from cogs.render.reply import Reply
from cogs.support import posting
from cogs.support.call import Call
from cogs.support.declare import button
from cogs.support.playing import commit, in_place, show, tell_table
from data.play import submit as play
from data.play.posting import post
from data.queries import characters as queries

_CANCELLED = Reply(text="Cancelled. Nothing has changed.", replaces=True)


@button("post")
async def post_entry(call: Call, ref: str) -> Reply:
    posting.require_can_post(call, call.caller.channel)
    done = await call.write(lambda ctx: post(ctx, ref))
    return await tell_table(call, call.caller.channel, done)


@button("confirm")
async def confirm(call: Call, token: str) -> Reply:
    return in_place(show(await commit(call, lambda ctx: play.confirm(ctx, token))))


@button("cancel")
async def cancel(call: Call, token: str) -> Reply:
    await call.write(lambda ctx: play.withdraw(ctx, token))
    return _CANCELLED


@button("dismiss")
async def dismiss(_: Call) -> Reply:
    """Cancel, for a question that stored nothing."""
    return _CANCELLED


@button("details")
async def details(call: Call, ref: str, page: str) -> Reply:
    report = await call.read(lambda ctx: queries.working(ctx, ref, full=True))
    return result_view.working(report, "details", ref, int(page))


@button("rolls")
async def all_rolls(call: Call, ref: str, page: str) -> Reply:
    report = await call.read(lambda ctx: queries.working(ctx, ref, full=False))
    return result_view.working(report, "rolls", ref, int(page))
