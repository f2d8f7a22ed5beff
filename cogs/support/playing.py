"""An interaction's way to the game: reading it, changing it, and all that follows a change."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

import discord

from cogs.render import drafts, notices, result
from cogs.render.reply import Reply
from cogs.support.bot import Interaction, Unscathed, now
from cogs.support.delivery import edit, respond, send
from data.actions import Request
from data.context import Caller, Context, open_context
from data.play.submit import submit
from data.reports.outcomes import ApprovalRequest, Asked, Done, Drafted, Outcome
from rules.errors import Refusal

_T = TypeVar("_T")
_P = ParamSpec("_P")
_MANAGES = discord.Permissions(manage_guild=True, administrator=True).value


async def play(interaction: Interaction, request: Request | Callable[[Context], Request]) -> None:
    """Runs a request, and answers with what became of it."""
    async with commit(interaction, submit, request) as outcome:
        await respond(interaction, show(outcome))


async def read(
    interaction: Interaction,
    job: Callable[Concatenate[Context, _P], _T],
    *args: _P.args,
    **kwargs: _P.kwargs,
) -> _T:
    bot, caller = interaction.client, _caller(interaction)
    return await bot.store.read(
        lambda db: job(open_context(db, caller, bot.rng, writing=False), *args, **kwargs)
    )


async def read_long(
    interaction: Interaction,
    job: Callable[Concatenate[Context, _P], _T],
    *args: _P.args,
    **kwargs: _P.kwargs,
) -> _T:
    """For reading a whole campaign, which mustn't hold up autocomplete."""
    bot, caller = interaction.client, _caller(interaction)
    return await bot.store.read(
        lambda db: job(open_context(db, caller, bot.rng, writing=False), *args, **kwargs), long=True
    )


async def write(
    interaction: Interaction,
    job: Callable[Concatenate[Context, _P], _T],
    *args: _P.args,
    **kwargs: _P.kwargs,
) -> _T:
    """One transaction, committed before this returns."""
    bot, caller = interaction.client, _caller(interaction)
    outcome = await bot.store.write(
        lambda db: job(open_context(db, caller, bot.rng, writing=True), *args, **kwargs)
    )
    # So that an apology for a later failure can tell the truth.
    interaction.extras["stored"] = True
    return outcome


@asynccontextmanager
async def commit(
    interaction: Interaction,
    job: Callable[Concatenate[Context, _P], _T],
    *args: _P.args,
    **kwargs: _P.kwargs,
) -> AsyncIterator[_T]:
    """For a job that may make an entry. Answer inside the block; the rest follows it."""
    outcome = await write(interaction, job, *args, **kwargs)
    try:
        yield outcome
    finally:
        if isinstance(outcome, Done):
            await follow_up(interaction.client, outcome, interaction.extras.get("edited"))


async def follow_up(bot: Unscathed, done: Done, edited: int | None = None) -> None:
    """`edited` is a message that the answer itself brought up to date."""
    for channel in done.scenes:
        bot.dispatch("scene_changed", done.campaign.id, channel)
    if done.timed:
        bot.dispatch("deadlines_changed")
    for revision in done.revisions:
        if revision.message != edited:
            await edit(bot, revision.channel, revision.message, result.result(revision.report))
    if done.copy and done.campaign.gm_channel:
        await send(bot, done.campaign.gm_channel, result.copy(done.copy))


def show(outcome: Outcome) -> Reply:
    match outcome:
        case Asked():
            return notices.question(outcome)
        case Drafted():
            return drafts.draft(outcome)
        case ApprovalRequest():
            return notices.approval_request(outcome)
        case Done():
            return result.done(outcome)


async def respond_in_place(interaction: Interaction, reply: Reply, stub: str = "Done.") -> None:
    """Answers a private message's button. What is public has to be a new message."""
    if not reply.private:
        await respond(interaction, Reply(text=stub, replaces=True))
    await respond(interaction, replace(reply, replaces=reply.private))


def _caller(interaction: Interaction) -> Caller:
    if "caller" in interaction.extras:
        known: Caller = interaction.extras["caller"]
        return known
    member, server = interaction.user, interaction.guild_id
    if server is None or not isinstance(member, discord.Member):
        raise Refusal("Unscathed only works in a server that it has been invited to.")
    at = now()
    is_command = interaction.type is discord.InteractionType.application_command
    caller = interaction.extras["caller"] = Caller(
        server=server,
        channel=interaction.channel_id or 0,
        places=_places(interaction),
        user=member.id,
        now=int(at),
        interaction=interaction.id,
        # As sent with the interaction. `member.roles` would drop any that aren't cached yet.
        roles=frozenset(member._roles),
        manages_server=bool(interaction.permissions.value & _MANAGES),
        command=interaction.command.qualified_name if interaction.command else "",
        options=tuple(interaction.namespace) if is_command else (),
        recent_commands=interaction.client.rate.count(server, member.id, at) if is_command else 0,
    )
    return caller


def _places(interaction: Interaction) -> tuple[int | None, int | None]:
    channel = interaction.channel
    if isinstance(channel, discord.Thread):
        return channel.parent_id, channel.parent.category_id if channel.parent else None
    return interaction.channel_id, getattr(channel, "category_id", None)
