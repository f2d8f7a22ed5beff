"""Answering any interaction: in time, once, and truthfully when something fails."""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from cogs.render import notices
from cogs.render.reply import Reply
from cogs.support import posting
from cogs.support.bot import Unscathed
from cogs.support.call import Call
from cogs.support.delivery import NETWORK_ERRORS, defer, deliver
from rules.errors import Refusal

log = logging.getLogger(__name__)

# Discord allows three seconds, and retrying a failed call costs one.
DEFER_AFTER_SECONDS = 1.5
_ALREADY_ACKNOWLEDGED = 40060
_INVALID_FORM = 50035
_DISK_FULL = "The bot's disk is full or failing, so nothing was changed. Tell whoever hosts it."
_STORAGE_TROUBLE = {
    "SQLITE_BUSY": "The database is busy, so nothing was changed. Try again in a moment.",
    "SQLITE_FULL": _DISK_FULL,
    "SQLITE_IOERR_WRITE": _DISK_FULL,
}


class _Deferral:
    """Asks Discord for more time, unless it is called off first."""

    def __init__(self, interaction: discord.Interaction[Unscathed]) -> None:
        self._interaction = interaction
        self._asking: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._ask)

    def _ask(self) -> None:
        self._asking = asyncio.create_task(defer(self._interaction))

    async def call_off(self) -> None:
        self._timer.cancel()
        if self._asking:
            with suppress(*NETWORK_ERRORS):
                await self._asking


async def answer(
    interaction: discord.Interaction[Unscathed], work: Callable[[Call], Awaitable[Reply]]
) -> None:
    bot, task = interaction.client, asyncio.current_task()
    if task is None or interaction.id in bot.answering:
        return
    bot.answering[interaction.id] = task
    try:
        await _answer(interaction, work)
    finally:
        del bot.answering[interaction.id]


async def _answer(
    interaction: discord.Interaction[Unscathed], work: Callable[[Call], Awaitable[Reply]]
) -> None:
    deferral, call = _Deferral(interaction), None
    try:
        if interaction.client.closing:
            raise Refusal("I'm restarting, so nothing was changed. Try again in a minute.")
        call = Call(interaction)
        reply = await work(call)
    except Exception as error:
        reply = _explain(error, call)
    finally:
        await deferral.call_off()
    try:
        message = await _send(interaction, reply)
        if call:
            call.message = message
    except Exception as error:
        await _send(interaction, _explain(error, call))
    for step in call.afterwards if call else ():
        await step()


async def _send(interaction: discord.Interaction[Unscathed], reply: Reply) -> int | None:
    """Raises only for a reply that is at fault itself."""
    try:
        return await deliver(interaction, reply)
    except NETWORK_ERRORS as error:
        code = getattr(error, "code", None)
        if code == _INVALID_FORM:
            raise
        if code == _ALREADY_ACKNOWLEDGED:
            return None
        log.warning("Couldn't answer interaction %d: %s", interaction.id, error)
    # Discord now tells the user that the command failed, and they would repeat it.
    if (result := reply.then or reply).shows and not result.private and interaction.channel_id:
        await posting.send(interaction.client, interaction.channel_id, result)
    return None


def _explain(error: Exception, call: Call | None) -> Reply:
    if isinstance(error, Refusal):
        return notices.refusal(error)
    stored = call is not None and call.stored
    if isinstance(error, sqlite3.OperationalError) and not stored:
        for kind, truth in _STORAGE_TROUBLE.items():
            if error.sqlite_errorname.startswith(kind):
                log.warning("The database refused a transaction: %s", error)
                return notices.refusal(Refusal(truth))
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return notices.apology(reference, stored=stored)
