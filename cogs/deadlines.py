"""Settles blows and hurries turns when time is up. Deadlines are stored, so none is lost."""

import asyncio
import logging
import sqlite3

from discord.ext import commands, tasks

from cogs.render.messages import panel
from cogs.support.client.bot import Unscathed, now
from cogs.support.flows.follow_up import follow_up
from cogs.support.flows.play import show
from cogs.support.replies.delivery import send
from cogs.support.unattended import places_at, write_at
from data.db.connection import Connection
from data.db.tables import characters, panels
from data.db.tables.characters import Due
from data.db.tables.panels import TurnDue
from data.play import deadlines
from data.reports.campaigns import Venue
from data.reports.outcomes import Done, has_upkeep
from data.reports.panels import Reminder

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
        wait: float = _IDLE_SECONDS
        for due in [] if self.bot.closing else await self.bot.store.read(_soonest_first):
            if self.bot.closing or not self.bot.serves(due.server):
                continue
            if due.at > now():
                return min(wait, max(1, due.at - now()))
            try:
                await (self._settle(due) if isinstance(due, Due) else self._hurry(due))
            except sqlite3.OperationalError:
                raise
            except Exception:
                # Other servers' deadlines mustn't wait behind one that can't be met.
                log.exception("A deadline in server %d couldn't be met", due.server)
                wait = _RETRY_SECONDS
        return wait

    async def _settle(self, due: Due) -> None:
        venue = Venue(due.server, due.campaign, 0)
        if settled := await write_at(self.bot, venue, deadlines.settle, due.character):
            channel, done = settled
            if channel and done.public:
                await send(self.bot, channel, show(done))
            await follow_up(self.bot, done)

    async def _hurry(self, due: TurnDue) -> None:
        venue = Venue(due.server, due.campaign, due.channel)
        match await write_at(self.bot, venue, deadlines.hurry, due, places_at(self.bot, venue)):
            case Reminder() as reminder:
                await send(self.bot, due.channel, panel.reminder(reminder))
            case Done() as done:
                if has_upkeep(done):
                    await send(self.bot, due.channel, show(done))
                await follow_up(self.bot, done)
        self.bot.dispatch("deadlines_changed")


def _soonest_first(db: Connection) -> list[Due | TurnDue]:
    found: list[Due | TurnDue] = [*characters.deadlines(db), *panels.deadlines(db)]
    return sorted(found, key=lambda due: due.at)


async def setup(bot: Unscathed) -> None:
    await bot.add_cog(Deadlines(bot))
