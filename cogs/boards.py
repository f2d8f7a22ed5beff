"""Keeps each scene's board up to date, after the reply and at most once a second."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field

from discord.ext import commands

from cogs.render import scene as render
from cogs.support.bot import Unscathed, now
from cogs.support.delivery import NETWORK_ERRORS, TOO_MANY_EDITS, edit, permissions_in, send
from cogs.support.playing import places_of
from data.context import unattended
from data.db.scenes import Scenes
from data.reports.scenes import Board
from data.visibility.board import board as current_board

log = logging.getLogger(__name__)

SECONDS_BETWEEN_EDITS = 1.0


@dataclass
class _Shown:
    board: Board | None = None
    message: int | None = None
    to_pin: bool = False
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
    async def on_scene_changed(
        self, campaign: int, channel: int, message: int | None = None, *, pin: bool = False
    ) -> None:
        """`message` is where the board was, in case its campaign has gone."""
        shown = self._shown[campaign, channel]
        shown.message, shown.to_pin = message or shown.message, pin or shown.to_pin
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
        # An archived thread isn't cached, and is taken to play what it did.
        cached = self.bot.get_channel(channel)
        places = places_of(cached, channel) if cached else None

        def look(db: sqlite3.Connection) -> tuple[Board | None, int | None]:
            ctx = unattended(db, campaign, channel, self.bot.rng)
            if ctx is None:
                return None, shown.message
            return current_board(ctx, places), ctx.scenes.board(channel)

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
        elif shown.to_pin:
            shown.to_pin = False
            await self._pin(channel, message, pinned=True)
        elif failure == TOO_MANY_EDITS and (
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
