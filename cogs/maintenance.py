"""Daily backups, and forgetting servers that the bot has been gone from for 30 days."""

import asyncio
import logging
import sqlite3
from functools import partial

import discord

from cogs.support.bot import Keeper, Unscathed
from data.db import backup, pending, servers
from data.db.schema import StorageError

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_ROUNDS = 12 * 3600


class Housekeeping(Keeper):
    def __init__(self, bot: Unscathed, backups_kept: int) -> None:
        super().__init__(bot)
        self._backups_kept = backups_kept
        self._working = asyncio.Lock()

    def start(self) -> None:
        self.wake_in(_SECONDS_BETWEEN_ROUNDS)
        self.bot.spawn(self._round())

    def membership(self, server: int) -> None:
        self.bot.spawn(self._note(server))

    async def _round(self) -> None:
        async with self._working:
            try:
                await self._purge()
                await self.bot.store.write(partial(pending.expire, now=_now()))
                if self._backups_kept and self.bot.serves(0):
                    today = discord.utils.utcnow().date()
                    await asyncio.to_thread(
                        backup.daily, self.bot.store.path, today, self._backups_kept
                    )
            except (StorageError, sqlite3.OperationalError, OSError) as error:
                log.error("Housekeeping failed, and will be tried again: %s", error)

    async def _purge(self) -> None:
        """A server in an outage is still in the cache, and another shard's is never looked at."""
        for server, removed_at in (await self.bot.store.read(servers.removals)).items():
            if self.bot.closing or not self.bot.serves(server):
                continue
            present = self.bot.get_guild(server) is not None
            if present != (removed_at is None):
                await self._note(server)
            elif not present and await self.bot.store.write(
                partial(servers.purge, server=server, now=_now())
            ):
                log.info("Purged server %d, 30 days after the bot left it", server)
                await self.bot.store.scrub()

    async def _note(self, server: int) -> None:
        present = self.bot.get_guild(server) is not None
        if not present:
            log.info(
                "No longer in server %d. Unless invited back, its data goes in 30 days", server
            )
        await self.bot.store.write(
            partial(servers.note_presence, server=server, now=_now(), present=present)
        )


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())
