"""Settles waiting blows when their time is up. Deadlines are in the database, so none is lost."""

import asyncio
import logging
import sqlite3
from functools import partial

import discord

from cogs.aftermath import follow_up
from cogs.support import posting
from cogs.support.bot import Keeper, Unscathed
from cogs.support.playing import show
from data.db import characters
from data.play import deadlines
from data.reports.outcomes import Done

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60


class Deadlines(Keeper):
    def __init__(self, bot: Unscathed) -> None:
        super().__init__(bot)
        self._looking = asyncio.Lock()

    def start(self) -> None:
        self.bot.spawn(self._look())

    def notice(self, done: Done) -> None:
        if done.timed:
            self.start()

    async def _look(self) -> None:
        async with self._looking:
            try:
                wait = await self._settle_overdue()
            except sqlite3.OperationalError as error:
                log.warning("Couldn't settle overdue blows: %s", error)
                wait = _RETRY_SECONDS
            self.wake_in(wait)

    async def _settle_overdue(self) -> float | None:
        """Returns the seconds until the next deadline, if there is one."""
        for due in await self.bot.store.read(characters.deadlines):
            if self.bot.closing or not self.bot.serves(due.server):
                continue
            now = int(discord.utils.utcnow().timestamp())
            if due.at > now:
                return due.at - now
            job = partial(deadlines.settle, due=due, now=now, rng=self.bot.rng)
            if settled := await self.bot.store.write(job):
                channel, done = settled
                if channel and done.public:
                    await posting.send(self.bot, channel, show(done))
                await follow_up(self.bot, done)
        return None
