"""The buttons on a blow that waits for its owner."""

import re
from dataclasses import replace

from cogs.render import assessing, characters
from cogs.render import result as result_view
from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.declare import button
from cogs.support.playing import perform, show
from data.actions.assess import Assess
from data.queries import characters as queries
from data.reports.outcomes import Done
from rules.body import NOTHING, Spend
from rules.errors import Refusal
from rules.text import fold, quote


@button("recommended")
async def recommended(call: Call, token: str, seen: str) -> Reply:
    return await _settle(call, Assess(token, seen))


@button("take")
async def take_it_all(call: Call, token: str, seen: str) -> Reply:
    return await _settle(call, Assess(token, seen, NOTHING))


@button("choose")
async def choose(call: Call, token: str, seen: str) -> Reply:
    return Reply(form=assessing.form(await call.read(lambda ctx: queries.choice(ctx, token, seen))))


@button("chosen")
async def chosen(call: Call, token: str, seen: str) -> Reply:
    typed = call.answers.get("stamina", "0")
    if not re.fullmatch("[0-9]{1,9}", fold(typed)):
        raise Refusal(f"Stamina is a whole number, not {quote(typed)}. Press Choose… again.")
    spend = Spend(int(fold(typed)), helm=call.answers.get("helm") == "yes")
    return await _settle(call, Assess(token, seen, spend))


@button("assess")
async def open_choice(call: Call, ref: str = "") -> Reply:
    return characters.decision(await call.read(lambda ctx: queries.to_assess(ctx, ref)))


async def _settle(call: Call, request: Assess) -> Reply:
    done = await perform(call, request)
    reply, pressed = show(done), call.interaction.message
    if pressed is None or not isinstance(done, Done):
        return reply
    for revision in done.revisions:
        if revision.message == pressed.id:
            call.revised.add(pressed.id)
            return replace(result_view.result(revision.report), replaces=True)
    if reply.private == pressed.flags.ephemeral:
        return replace(reply, replaces=True)
    if done.public and done.revisions:
        # The table reads the result in the blow's own message.
        return replace(reply, replaces=True, private=True, shows=None)
    return Reply(text="Assessed.", replaces=True, then=reply)
