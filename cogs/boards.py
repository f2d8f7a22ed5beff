"""Keeps each scene's board up to date, after the reply and at most once a second."""

import asyncio
import logging
from dataclasses import dataclass

import discord

from cogs.render import scene as scene_view
from cogs.support import posting
from cogs.support.bot import Keeper, Unscathed
from cogs.support.delivery import NETWORK_ERRORS
from data.context import Context, unattended
from data.db.scenes import Scenes
from data.reports.outcomes import Done
from data.reports.scenes import Board
from data.visibility import board as scenes

log = logging.getLogger(__name__)

SECONDS_BETWEEN_EDITS = 1.0
_TOO_MANY_EDITS = 30046


@dataclass
class _Shown:
    board: Board | None = None
    edited_at: float = 0
    stale: bool = False
    refreshing: bool = False


class Boards(Keeper):
    def __init__(self, bot: Unscathed) -> None:
        super().__init__(bot)
        self._shown: dict[tuple[int, int], _Shown] = {}

    def notice(self, done: Done) -> None:
        for channel in done.scenes:
            self.touch(done.campaign.id, channel)

    async def adopt(
        self, campaign: int, channel: int, message: int, board: Board, *, new_scene: bool = False
    ) -> None:
        """Makes a message that was just posted the channel's one live board."""
        self._shown.setdefault((campaign, channel), _Shown()).board = board
        old = await self.bot.store.write(
            lambda db: Scenes(db, campaign).move_board(channel, message)
        )
        self.touch(campaign, channel)
        await self._pin(channel, message, pinned=True)
        if old:
            words = scene_view.ENDED if new_scene else scene_view.MOVED
            await posting.edit(self.bot, channel, old, words)
            await self._pin(channel, old, pinned=False)

    def touch(self, campaign: int, channel: int) -> None:
        shown = self._shown.setdefault((campaign, channel), _Shown())
        shown.stale = True
        if not shown.refreshing:
            shown.refreshing = True
            self.bot.spawn(self._refresh(campaign, channel, shown))

    async def _refresh(self, campaign: int, channel: int, shown: _Shown) -> None:
        try:
            while shown.stale:
                await asyncio.sleep(max(0, shown.edited_at + SECONDS_BETWEEN_EDITS - _now()))
                shown.stale = False
                await self._redraw(campaign, channel, shown)
        finally:
            shown.refreshing = False
            if shown.board is None:
                self._shown.pop((campaign, channel), None)

    async def _redraw(self, campaign: int, channel: int, shown: _Shown) -> None:
        board, message = await self.bot.store.read(
            lambda db: _read(unattended(db, campaign, channel, self.bot.rng))
        )
        # An edit that changed nothing would still tell the table that something had happened.
        if message is None or (board is not None and board == shown.board):
            return
        shown.edited_at = _now()
        reply = scene_view.board(board) if board else scene_view.ENDED
        failure = await posting.edit(self.bot, channel, message, reply)
        shown.board = board if failure is None or board is None else shown.board
        if board is None:
            await self._pin(channel, message, pinned=False)
        elif failure == _TOO_MANY_EDITS and (
            posted := await posting.send(self.bot, channel, reply)
        ):
            await self.adopt(campaign, channel, posted.id, board)

    async def _pin(self, channel: int, message: int, *, pinned: bool) -> None:
        if posting.permissions_in(self.bot, channel).pin_messages:
            partial = self.bot.get_partial_messageable(channel).get_partial_message(message)
            try:
                await (partial.pin() if pinned else partial.unpin())
            except NETWORK_ERRORS as error:
                log.info("Couldn't pin or unpin message %d: %s", message, error)


def _read(ctx: Context | None) -> tuple[Board | None, int | None]:
    return (scenes.board(ctx), ctx.scenes.board(ctx.caller.channel)) if ctx else (None, None)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
