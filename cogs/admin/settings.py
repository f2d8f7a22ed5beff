"""/setup."""

from typing import Literal

import discord

from cogs.render import style
from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.channels import missing_to_post
from cogs.support.declare import command
from cogs.support.options import Option
from cogs.support.playing import submit
from data.actions.setup import Setup
from data.context import Context
from data.reports.campaigns import Campaign
from data.visibility.permissions import require_manager
from rules.house import Ruleset
from rules.text import listed

_OPTIONS = {
    "ruleset": Option("The injury system to play by"),
    "gm_role": Option("The role that makes someone a GM"),
    "gm_channel": Option("A private channel for copies of secret rulings"),
    "clear": Option("Go back to having no GM role, or no GM channel"),
}
_WANTED = ("embed_links", "attach_files", "pin_messages")


@command(options=_OPTIONS)
async def setup(
    call: Call,
    ruleset: Ruleset | None = None,
    gm_role: discord.Role | None = None,
    gm_channel: discord.TextChannel | None = None,
    clear: Literal["gm_role", "gm_channel"] | None = None,
) -> Reply:
    """Choose the ruleset, the GM role and the GM channel; all optional"""
    role, channel = (chosen.id if chosen else None for chosen in (gm_role, gm_channel))
    request = Setup(ruleset, role, channel, clear)
    before = await call.read(_campaign)
    if request == Setup():
        return _overview(call, before)
    reply = await submit(call, request)
    if reply.private:
        return reply
    overview = _overview(call, await call.read(_campaign))
    # The table needs to hear of new rules, but not of roles and channels.
    overview.then = reply if ruleset not in (None, before.rules.ruleset) else None
    return overview


setup.default_permissions = discord.Permissions(manage_guild=True)


def _campaign(ctx: Context) -> Campaign:
    require_manager(ctx)
    return ctx.campaign


def _overview(call: Call, campaign: Campaign) -> Reply:
    role, channel = campaign.gm_role, campaign.gm_channel
    lines = [
        f"Ruleset: **{campaign.rules.ruleset}**",
        f"GM: {f'<@&{role}>' if role else 'whoever has Manage Server'}",
        f"GM channel: {f'<#{channel}>' if channel else 'none'}",
    ]
    warnings = [f"⚠️ {warning}" for warning in _warnings(call, campaign)]
    colour = style.GRAVE if warnings else style.NEUTRAL
    return Reply(style.embed("⚙️ Set-up", lines + warnings, colour))


def _warnings(call: Call, campaign: Campaign) -> list[str]:
    interaction, guild = call.interaction, call.interaction.guild
    warnings = []
    thread = isinstance(interaction.channel, discord.Thread)
    if missing := missing_to_post(interaction.app_permissions, thread=thread, extra=_WANTED):
        warnings.append(f"In this channel I lack {listed(missing)}.")
    if guild is None or campaign.gm_channel is None:
        return warnings
    channel = guild.get_channel(campaign.gm_channel)
    if channel is None:
        return [*warnings, "I can't find the GM channel. Pick another."]
    if missing := missing_to_post(channel.permissions_for(guild.me), thread=False):
        warnings.append(f"In the GM channel I lack {listed(missing)}.")
    if channel.permissions_for(guild.default_role).view_channel:
        warnings.append("Everyone can read the GM channel, so its secrets won't stay secret.")
    return warnings
