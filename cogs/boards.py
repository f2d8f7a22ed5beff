"""Keeps each scene's board up to date, after the reply and at most once a second."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field

from discord.ext import commands

from cogs.render import scene as render
from cogs.support.bot import Unscathed, now
from cogs.support.delivery import NETWORK_ERRORS, edit, permissions_in, send
from data.context import unattended
from data.db.scenes import Scenes
from data.reports.scenes import Board
from data.visibility.board import board as current_board

log = logging.getLogger(__name__)

SECONDS_BETWEEN_EDITS = 1.0
_TOO_MANY_EDITS = 30046


@dataclass
class _Shown:
    board: Board | None = None
    edited_at: float = 0
    # Whether a redraw is already waiting, and so will show any further change.
    queued: bool = False
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Boards(commands.Cog):
    def __init__(self, bot: Unscathed) -> None:
        self.bot = bot
        self._shown: dict[tuple[int, int], _Shown] = defaultdict(_Shown)

    @commands.Cog.listener()
    async def on_board_posted(
        self, campaign: int, channel: int, message: int, board: Board, *, new_scene: bool = False
    ) -> None:
        """Makes that message the channel's one live board."""
        self.bot.finish_before_closing()
        shown = self._shown[campaign, channel]
        async with shown.lock:
            shown.board = board
            old = await self.bot.store.write(
                lambda db: Scenes(db, campaign).move_board(channel, message)
            )
        self.bot.dispatch("scene_changed", campaign, channel)
        await self._pin(channel, message, pinned=True)
        if old:
            await edit(self.bot, channel, old, render.ENDED if new_scene else render.MOVED)
            await self._pin(channel, old, pinned=False)

    @commands.Cog.listener()
    async def on_scene_changed(self, campaign: int, channel: int) -> None:
        shown = self._shown[campaign, channel]
        if shown.queued:
            return
        shown.queued = True
        self.bot.finish_before_closing()
        async with shown.lock:
            await asyncio.sleep(max(0, shown.edited_at + SECONDS_BETWEEN_EDITS - now()))
            shown.queued = False
            await self._redraw(campaign, channel, shown)
        if shown.board is None and not shown.queued:
            self._shown.pop((campaign, channel), None)

    async def _redraw(self, campaign: int, channel: int, shown: _Shown) -> None:
        def look(db: sqlite3.Connection) -> tuple[Board | None, int | None]:
            ctx = unattended(db, campaign, channel, self.bot.rng)
            return (current_board(ctx), ctx.scenes.board(channel)) if ctx else (None, None)

        board, message = await self.bot.store.read(look)
        # An edit that changed nothing would still tell the table that something had happened.
        if message is None or (board is not None and board == shown.board):
            return
        shown.edited_at = now()
        failure = await edit(
            self.bot, channel, message, render.board(board) if board else render.ENDED
        )
        shown.board = board if failure is None or board is None else shown.board
        if board is None:
            await self._pin(channel, message, pinned=False)
        elif failure == _TOO_MANY_EDITS and (
            posted := await send(self.bot, channel, render.board(board))
        ):
            self.bot.dispatch("board_posted", campaign, channel, posted, board)

    async def _pin(self, channel: int, message: int, *, pinned: bool) -> None:
        if permissions_in(self.bot, channel).pin_messages:
            partial = self.bot.get_partial_messageable(channel).get_partial_message(message)
            try:
                await (partial.pin() if pinned else partial.unpin())
            except NETWORK_ERRORS as error:
                log.info("Couldn't pin or unpin message %d: %s", message, error)


async def setup(bot: Unscathed) -> None:
    await bot.add_cog(Boards(bot))
