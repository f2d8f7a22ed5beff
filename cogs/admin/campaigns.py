"""/campaign."""

import discord
from discord import ButtonStyle, app_commands

from cogs.render import style
from cogs.render.reply import Button, Reply
from cogs.render.style import plain
from cogs.support.call import Call
from cogs.support.declare import button, command
from cogs.support.options import Option
from data.actions import campaigns
from data.reports.campaigns import Campaign, Listed
from data.visibility.suggestions import matching

group = app_commands.Group(name="campaign", description="Several games on one server")

Place = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel | discord.CategoryChannel
_OPTIONS = {
    "name": Option(
        "Which campaign",
        lambda ctx, typed, _: matching(typed, [c.name for c in campaigns.everything(ctx)]),
    ),
    "channel": Option("A channel or a whole category; by default this channel"),
}


@command(group, options=_OPTIONS | {"name": Option("What to call it")})
async def create(call: Call, name: str, channel: Place | None = None) -> Reply:
    """Start a separate game, played in this channel"""
    place = _place(call, channel)
    return _bound(await call.write(lambda ctx: campaigns.create(ctx, name, place)), place)


@command(group, options=_OPTIONS)
async def use(call: Call, name: str, channel: Place | None = None) -> Reply:
    """Choose which campaign a channel or category plays"""
    place = _place(call, channel)
    return _bound(await call.write(lambda ctx: campaigns.use(ctx, name, place)), place)


@command(group, called="list")
async def list_(call: Call) -> Reply:
    """List the campaigns and their channels"""
    return Reply(style.embed("🗂️ Campaigns", [*map(_line, await call.read(campaigns.listing))]))


@command(group, options=_OPTIONS)
async def delete(call: Call, name: str) -> Reply:
    """Delete a campaign for good; asks first"""
    doomed = await call.read(lambda ctx: campaigns.deletable(ctx, name))
    warning = "Its characters and history go for good. This can't be undone."
    buttons = [
        Button("Delete", "delete_campaign", (doomed.id,), ButtonStyle.danger),
        Button("Cancel", "dismiss"),
    ]
    return Reply(
        style.embed(f"❓ Delete {plain(doomed.name)}?", [warning], style.DANGER), "", buttons
    )


@button("delete_campaign")
async def delete_confirmed(call: Call, number: str) -> Reply:
    await call.write(lambda ctx: campaigns.delete(ctx, int(number)))
    return Reply(text="Deleted. Its channels are back in the default campaign.", replaces=True)


def _place(call: Call, chosen: Place | None) -> int:
    """A thread or a forum post follows its parent, so that is what gets bound."""
    here = call.interaction.channel
    own = here.parent_id if isinstance(here, discord.Thread) else call.caller.channel
    return chosen.id if chosen else own


def _bound(campaign: Campaign, place: int) -> Reply:
    return Reply(
        text=f"🗂️ <#{place}> now plays **{plain(campaign.name)}**, with its own characters, "
        "rules and history. `/campaign use` switches back.",
        private=False,
    )


def _line(listed: Listed) -> str:
    campaign = listed.campaign
    places = style.fit([f"<#{place}>" for place in listed.places], 130, " ")
    if campaign.name == Campaign().name:
        places = "every other channel"
    here = " · here" if listed.is_here else ""
    return f"**{plain(campaign.name)}** · {campaign.rules.ruleset}{here}\n{places or 'no channel'}"
