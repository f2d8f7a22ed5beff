"""The bot's own messages in a channel, as opposed to its answers."""

import logging

import discord

from cogs.render.reply import Reply
from cogs.support.bot import Unscathed
from cogs.support.call import Call
from cogs.support.channels import missing_to_post
from cogs.support.delivery import NETWORK_ERRORS, message_fields, note_message
from rules.errors import Refusal
from rules.text import listed

log = logging.getLogger(__name__)


def permissions_in(bot: Unscathed, channel: int) -> discord.Permissions:
    """An archived thread isn't cached. Then the bot assumes the best, and Discord decides."""
    found = bot.get_channel(channel)
    if isinstance(found, discord.abc.GuildChannel | discord.Thread):
        return found.permissions_for(found.guild.me)
    return discord.Permissions.all()


def require_can_post(call: Call, channel: int) -> None:
    interaction, here = call.interaction, channel == call.caller.channel
    allowed = interaction.app_permissions if here else permissions_in(call.bot, channel)
    place = interaction.channel if here else call.bot.get_channel(channel)
    if missing := missing_to_post(allowed, thread=isinstance(place, discord.Thread)):
        raise Refusal(
            f"I can't post in {'this' if here else 'that'} channel without {listed(missing)}. "
            "Nothing has changed. Grant it, then try again."
        )


async def send(bot: Unscathed, channel: int, reply: Reply) -> discord.Message | None:
    """None if Discord refused it."""
    fields = message_fields(reply, permissions_in(bot, channel), editing=False)
    try:
        message = await bot.get_partial_messageable(channel).send(**fields)
    except NETWORK_ERRORS as error:
        log.warning("Couldn't post in channel %d: %s", channel, error)
        return None
    note_message(bot, reply, channel, message.id)
    return message


async def edit(bot: Unscathed, channel: int, message: int, reply: Reply) -> int | None:
    """Returns Discord's error code if it failed. The game goes on without the message."""
    fields = message_fields(reply, permissions_in(bot, channel), editing=True)
    try:
        await bot.get_partial_messageable(channel).get_partial_message(message).edit(**fields)
    except NETWORK_ERRORS as error:
        log.info("Couldn't edit message %d: %s", message, error)
        return getattr(error, "code", 0)
    return None
