"""Submitting a request, and showing what became of it."""

from collections.abc import Callable
from dataclasses import replace

from cogs.call import Call
from cogs.declare import button
from cogs.views import notices
from cogs.views import result as result_view
from cogs.views.reply import Reply
from data import play, queries
from data.actions import Request
from data.outcomes import Asked, Outcome
from data.table import Table


async def submit(call: Call, request: Request | Callable[[Table], Request]) -> Reply:
    def job(table: Table) -> Outcome:
        return play.submit(table, request(table) if callable(request) else request, call.bot.rng)

    return show(await call.write(job))


def show(outcome: Outcome) -> Reply:
    if isinstance(outcome, Asked):
        return notices.question(outcome)
    if outcome.public:
        return result_view.result(outcome.public)
    if outcome.private:
        return result_view.result(outcome.private, private=True)
    return Reply(text="Done.")


def in_place(reply: Reply, stub: str = "Done.") -> Reply:
    """Answers a private message's button. What is public has to be a new message."""
    if reply.private:
        return replace(reply, replaces=True)
    return Reply(text=stub, replaces=True, then=reply)


@button("confirm")
async def confirm(call: Call, token: str) -> Reply:
    return in_place(show(await call.write(lambda table: play.confirm(table, token, call.bot.rng))))


@button("cancel")
async def cancel(call: Call, token: str) -> Reply:
    await call.write(lambda table: play.dismiss(table, token))
    return Reply(text="Cancelled. Nothing has changed.", replaces=True)


@button("details")
async def details(call: Call, ref: str, page: str) -> Reply:
    report = await call.read(lambda table: queries.working(table, ref, full=True))
    return result_view.working(report, "details", int(page))


@button("rolls")
async def all_rolls(call: Call, ref: str, page: str) -> Reply:
    report = await call.read(lambda table: queries.working(table, ref, full=False))
    return result_view.working(report, "rolls", int(page))
