"""/gm hit, unarmed, hazard, fall and roll, and the buttons on a draft."""

from typing import cast

from cogs import combat as harm
from cogs.gm.rulings import group
from cogs.render import drafts as draft_view
from cogs.render import result as result_view
from cogs.render.reply import Reply
from cogs.support import posting
from cogs.support.call import Call
from cogs.support.declare import button, command
from cogs.support.playing import commit, in_place, show, submit, tell_table
from data.actions.roll import RollDice
from data.actions.strike import Strike
from data.play import drafts
from data.reports.outcomes import Done, Drafted
from rules.events import Disclosure


async def _draft(call: Call, request: Strike) -> Reply:
    return show(await call.write(lambda ctx: drafts.begin(ctx, request)))


for _handler in harm.handlers(_draft):
    command(group)(_handler)


@command(group)
async def roll(
    call: Call,
    dice: str,
    against: str | None = None,
    character: str | None = None,
    note: str | None = None,
) -> Reply:
    """Roll in secret"""
    return await submit(call, RollDice(dice, against, character, note, "screen"))


@button("apply")
async def apply(call: Call, token: str, seen: str, chosen: str) -> Reply:
    way = cast(Disclosure, chosen)
    channel = await call.read(lambda ctx: drafts.channel_of(ctx, token))
    if way != "nothing":
        posting.require_can_post(call, channel)
    done = await commit(call, lambda ctx: drafts.apply(ctx, token, seen, way))
    if not isinstance(done, Done):
        return in_place(show(done))
    if done.public:
        return await tell_table(call, channel, done)
    reply = in_place(show(done))
    reply.text = "Applied silently." if way == "nothing" else "Applied. Every target is hidden."
    return reply


@button("adjust")
async def adjust(call: Call, token: str, seen: str) -> Reply:
    now = await call.write(lambda ctx: drafts.adjustable(ctx, token, seen))
    if isinstance(now, Drafted):
        return in_place(show(now))
    return Reply(form=draft_view.form(token, seen, now))


@button("adjusted")
async def adjusted(call: Call, token: str, seen: str) -> Reply:
    change = draft_view.read_form(call.answers)
    return in_place(show(await call.write(lambda t: drafts.adjust(t, token, seen, change))))


@button("reroll")
async def reroll(call: Call, token: str) -> Reply:
    return in_place(show(await call.write(lambda ctx: drafts.reroll(ctx, token))))


@button("discard")
async def discard(call: Call, token: str) -> Reply:
    await call.write(lambda ctx: drafts.discard(ctx, token))
    return Reply(text="Discarded. Nothing has changed.", replaces=True)


@button("reopen")
async def reopen(call: Call, token: str) -> Reply:
    return show(await call.write(lambda ctx: drafts.reopen(ctx, token)))


@button("draft_rolls")
async def all_rolls(call: Call, token: str, page: str) -> Reply:
    drafted = await call.write(lambda ctx: drafts.reopen(ctx, token))
    return result_view.working(drafted.report, "draft_rolls", token, int(page))
