"""/privacy."""

import asyncio

from discord import app_commands

from cogs.boards import Boards
from cogs.render import privacy as privacy_view
from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.declare import button, command
from cogs.support.options import Option
from data.actions import erase as erasing
from data.queries import privacy
from data.reports.campaigns import Scope
from data.visibility.permissions import require_manager
from rules.errors import Refusal

group = app_commands.Group(name="privacy", description="See, download or erase what is stored")

_OPTIONS = {"scope": Option("You by default; the whole server needs Manage Server")}


@command(group, options=_OPTIONS)
async def show(call: Call, scope: Scope = "me") -> Reply:
    """What is stored"""
    return privacy_view.summary(
        scope, await call.read(lambda ctx: privacy.holdings(ctx, scope), long=True)
    )


@command(group, options=_OPTIONS)
async def export(call: Call, scope: Scope = "me") -> Reply:
    """Download what is stored"""
    most, caller = call.upload_limit(), call.caller
    held = await call.read(lambda ctx: privacy.holdings(ctx, scope), long=True)
    return await asyncio.to_thread(
        privacy_view.export, scope, caller.server, caller.user, held, most
    )


@command(group, options=_OPTIONS)
async def erase(call: Call, scope: Scope = "me") -> Reply:
    """Erase what is stored; asks first"""
    if scope == "server":
        await call.read(require_manager)
    return privacy_view.erase_question(scope, call.caller.user)


@button("erase")
async def erase_confirmed(call: Call, scope: Scope, user: str) -> Reply:
    if int(user) != call.caller.user:
        raise Refusal("That question is for someone else.")
    for campaign, channel in await call.write(lambda ctx: erasing.erase(ctx, scope)):
        call.bot.keeper(Boards).touch(campaign, channel)
    call.afterwards.append(call.bot.store.scrub)
    return Reply(text="Erased.", replaces=True)
