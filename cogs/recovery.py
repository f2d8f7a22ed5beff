"""After a start, posts the turns that a crash kept from the table."""

import asyncio

from discord.ext import commands

from cogs.render.messages import panel
from cogs.support.client.bot import Unscathed
from cogs.support.flows.follow_up import close_turn, post_panel
from cogs.support.unattended import places_at, write_at
from data.db.tables import backlog, panels
from data.play import recovery
from data.reports.campaigns import Venue


class Recovery(commands.Cog):
    def __init__(self, bot: Unscathed) -> None:
        self.bot = bot
        self._unposted: dict[Venue, str] = {}
        # The servers whose long write was cut short, and may yet move any of their scenes.
        self._held: list[int] = []

    async def cog_load(self) -> None:
        if not self.bot.is_ready():
            self._unposted = await self.bot.store.read(recovery.unposted)
            self._held = await self.bot.store.read(backlog.held_servers)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        held, self._held = self._held, []
        for venue in self._unposted:
            self.bot.dispatch("scene_changed", venue)
        await asyncio.gather(*map(self._after_long_write, filter(self.bot.serves, held)))

    @commands.Cog.listener()
    async def on_scene_changed(self, venue: Venue, *_: object, **__: object) -> None:
        """Also when a paused scene is taken up again."""
        if venue not in self._unposted or self.bot.closing or not self.bot.get_guild(venue.server):
            return
        self.bot.finish_before_closing()
        mark, places = self._unposted.pop(venue), places_at(self.bot, venue)
        lost = await write_at(self.bot, venue, recovery.lost_panel, places, mark)
        if lost == "paused":
            self._unposted[venue] = mark
        elif lost:
            await post_panel(self.bot, lost)
            await close_turn(self.bot, lost, panel.passed())
            self.bot.dispatch("deadlines_changed")

    async def _after_long_write(self, server: int) -> None:
        self.bot.finish_before_closing()
        await self.bot.store.resume(server)
        for venue in await self.bot.store.read(panels.venues):
            if venue.server == server:
                self._unposted.setdefault(venue, "")
                self.bot.dispatch("scene_changed", venue)


async def setup(bot: Unscathed) -> None:
    await bot.add_cog(Recovery(bot))
