"""An interaction's way to the game: reading it, changing it, and all that follows a change."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

import discord

from cogs.render import buttons, drafts, notices, requests, result
from cogs.render.hints import without_hint
from cogs.render.reply import Reply
from cogs.support.bot import Interaction, Unscathed, now
from cogs.support.delivery import edit, respond, send
from cogs.support.posting import missing_in
from data.actions import Request
from data.context import Caller, Context, open_context
from data.db.scenes import boards_of
from data.play.posting import mark_unposted
from data.play.submit import submit
from data.reports.outcomes import ApprovalRequest, Asked, Done, Drafted, Outcome, Which
from rules.errors import Refusal

_T = TypeVar("_T")
_P = ParamSpec("_P")
_MANAGES = discord.Permissions(manage_guild=True, administrator=True).value


async def play(interaction: Interaction, request: Request | Callable[[Context], Request]) -> None:
    """Runs a request, and answers with what became of it."""
    async with commit(interaction, submit, request) as outcome:
        if isinstance(outcome, Done) and outcome.public and outcome.secret_options:
            await tell_table(interaction, interaction.channel_id or 0, outcome)
        else:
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


async def write_to_server(
    interaction: Interaction,
    job: Callable[Concatenate[Context, _P], _T],
    *args: _P.args,
    **kwargs: _P.kwargs,
) -> _T:
    """For a job that makes no entry, but may outdate the boards of any campaign."""
    boards, outcome = await write(
        interaction, lambda ctx: (boards_of(ctx.db, ctx.caller.server), job(ctx, *args, **kwargs))
    )
    for board in boards:
        interaction.client.dispatch("scene_changed", *board)
    return outcome


async def follow_up(bot: Unscathed, done: Done, edited: int | None = None) -> None:
    """`edited` is a message that the answer itself brought up to date."""
    for channel in done.scenes:
        bot.dispatch("scene_changed", done.campaign.id, channel, pin=channel in done.resumed)
    if done.timed:
        bot.dispatch("deadlines_changed")
    for revision in done.revisions:
        if revision.message != edited:
            await edit(bot, revision.channel, revision.message, result.revised(revision))
    if done.copy and done.campaign.gm_channel:
        await send(bot, done.campaign.gm_channel, result.copy(done.copy))


def show(outcome: Outcome) -> Reply:
    match outcome:
        case Asked():
            return notices.question(outcome)
        case Which():
            return notices.which(outcome)
        case Drafted():
            return drafts.draft(outcome)
        case ApprovalRequest():
            return requests.waiting(outcome)
        case Done():
            return result.done(outcome)


async def respond_in_place(interaction: Interaction, outcome: Outcome) -> None:
    """Answers a button in its own message, unless that would change who can read the answer."""
    reply, pressed = show(outcome), interaction.message
    if isinstance(outcome, Done) and outcome.only_assesses and outcome.revisions and pressed:
        own = [revision for revision in outcome.revisions if revision.message == pressed.id]
        if own:
            reply = result.revised(own[0])
        elif pressed.flags.ephemeral:
            # The table reads the result in the blow's own message.
            reply = replace(reply, private=True, shows=None, pings=())
    if pressed and pressed.flags.ephemeral == reply.private:
        reply.replaces = True
    elif pressed and isinstance(outcome, Done | ApprovalRequest):
        await respond(interaction, Reply(text="Done.", replaces=True))
    await respond(interaction, reply)


async def tell_table(interaction: Interaction, channel: int, done: Done) -> None:
    """As the bot, so that the message shows nothing of the GM's command."""
    here = channel == interaction.channel_id
    reply = Reply(text="Posted." if here else f"Posted in <#{channel}>.", replaces=True)
    if here and missing_in(interaction, channel):
        await respond(interaction, reply)
        await respond(interaction, show(done))
        return
    if not await send(interaction.client, channel, show(done)):
        await write(interaction, mark_unposted, done.ref)
        reply.text = (
            "⚠️ It is applied and in the history, but Discord refused my message. "
            "Check that I have View Channel and Send Messages there, then post it again."
        )
        reply.controls = [buttons.Post(done.ref)]
    await respond(interaction, reply)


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
        places=places_of(interaction.channel, interaction.channel_id),
        user=member.id,
        now=int(at),
        interaction=interaction.id,
        # As sent with the interaction. `member.roles` would drop any that aren't cached yet.
        roles=frozenset(member._roles),
        manages_server=bool(interaction.permissions.value & _MANAGES),
        command=interaction.command.qualified_name if interaction.command else "",
        options=tuple((k, without_hint(v)) for k, v in interaction.namespace) if is_command else (),
        recent_commands=interaction.client.rate.count(server, member.id, at) if is_command else 0,
    )
    return caller


def places_of(channel: object, number: int | None) -> tuple[int | None, int | None]:
    if isinstance(channel, discord.Thread):
        return channel.parent_id, channel.parent.category_id if channel.parent else None
    return number, getattr(channel, "category_id", None)
