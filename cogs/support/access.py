"""An interaction's way to the database, as its caller, and to the worker."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

import discord

from cogs.render.hints import without_hint
from cogs.support.bot import Interaction, now
from data.context import Caller, Context, Places, open_context
from data.db.scenes import boards_of
from rules.errors import Refusal

_T = TypeVar("_T")
_P = ParamSpec("_P")
_MANAGES = discord.Permissions(manage_guild=True, administrator=True).value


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


async def compute(
    interaction: Interaction, job: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs
) -> _T:
    """In the worker process, for what needs no database and may take long."""
    return await interaction.client.computing.run(interaction.guild_id, job, *args, **kwargs)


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


def places_of(channel: object, number: int | None) -> Places:
    if isinstance(channel, discord.Thread):
        return channel.parent_id, channel.parent.category_id if channel.parent else None
    return number, getattr(channel, "category_id", None)
