"""Settles waiting blows when their time is up. Deadlines are in the database, so none is lost."""

import asyncio
import logging
import sqlite3
from functools import partial

from discord.ext import commands, tasks

from cogs.support.bot import Unscathed, now
from cogs.support.delivery import send
from cogs.support.playing import follow_up, show
from data.db import characters
from data.play import deadlines

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60
_IDLE_SECONDS = 86400


class Deadlines(commands.Cog):
    def __init__(self, bot: Unscathed) -> None:
        self.bot = bot
        self._restarting = asyncio.Lock()

    async def cog_load(self) -> None:
        if self.bot.is_ready():
            self.watch.start()

    async def cog_unload(self) -> None:
        self.watch.cancel()

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener()
    async def on_deadlines_changed(self) -> None:
        # Not `restart()`, which fails if it is called again before the old loop has ended.
        async with self._restarting:
            if running := self.watch.get_task():
                running.cancel()
                await asyncio.wait([running])
            if not self.bot.closing:
                self.watch.start()

    @tasks.loop(seconds=_IDLE_SECONDS)
    async def watch(self) -> None:
        """Sleeps until the next deadline."""
        try:
            wait = await self.bot.run_to_the_end(self._settle_overdue())
        except sqlite3.OperationalError as error:
            log.warning("Couldn't settle overdue blows: %s", error)
            wait = _RETRY_SECONDS
        except Exception:
            # Otherwise the loop would end, and every server's deadlines with it.
            log.exception("Settling overdue blows failed")
            wait = _RETRY_SECONDS
        self.watch.change_interval(seconds=wait)

    async def _settle_overdue(self) -> float:
        """Returns the seconds until it should look again."""
        for due in [] if self.bot.closing else await self.bot.store.read(characters.deadlines):
            if self.bot.closing or not self.bot.serves(due.server):
                continue
            if due.at > now():
                return max(1, due.at - now())
            job = partial(deadlines.settle, due=due, now=int(now()), rng=self.bot.rng)
            if settled := await self.bot.store.write(job):
                channel, done = settled
                if channel and done.public:
                    await send(self.bot, channel, show(done))
                await follow_up(self.bot, done)
        return _IDLE_SECONDS


async def setup(bot: Unscathed) -> None:
    await bot.add_cog(Deadlines(bot))
