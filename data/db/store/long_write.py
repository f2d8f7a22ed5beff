"""A write that the worker works out, and that the writer then makes a slice at a time."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from data.db import scrubbing
from data.db.store import journal
from data.db.store.thread import Job, Thread
from data.db.tables import backlog
from data.worker.queue import WorkerQueue

_T = TypeVar("_T")
# Whatever a reader keeps in the log has to be copied in one go when it ends, which holds up every
# write. So past this many pages, slices wait for it, for as long as a backup might take.
_PAGES_BEHIND = 2_000
_PAUSE_SECONDS, _MOST_PAUSES = 0.1, 600


class FailedAfterCommit(Exception):
    """The job failed, but only once its writes were sure to stand."""


class LongWrite:
    def __init__(self, writer: Thread, server: int) -> None:
        self._writer = writer
        self._server = server
        self._id = 0
        self._is_sealed = False
        self._pauses = 0

    async def run(self, worker: WorkerQueue, path: Path, job: Job[_T]) -> _T:
        entry = await self._begin()
        try:
            outcome: _T = await self._work_out(worker, partial(journal.write, path, entry), job)
            await self._seal([])
            await self.finish()
        except Exception as error:
            # Failing that, the server's next job does it.
            with suppress(sqlite3.Error):
                await self.finish()
            if self._is_sealed:
                raise FailedAfterCommit from error
            raise
        return outcome

    async def finish(self) -> None:
        """Whichever one holds the server: it is made if it is sealed, and otherwise dropped."""
        while await self._advance():
            await self._keep_pace()

    async def _work_out(
        self, worker: WorkerQueue, run: Callable[[Job[_T]], _T], job: Job[_T]
    ) -> _T:
        while True:
            await self._keep_pace()
            try:
                return await worker.run(self._server, partial(run, job), self._answer)
            except journal.Unfinished as stop:
                (job,) = stop.args

    async def _begin(self) -> int:
        self._id, entry = await self._writer.run(partial(backlog.begin, server=self._server))
        return entry

    async def _answer(self, asked: journal.Hand | journal.Insert) -> int | None:
        if isinstance(asked, journal.Insert):
            return await self._writer.run(lambda db: backlog.insert(db, self._id, *asked))
        if not asked.flush:
            await self._writer.run(lambda db: backlog.add(db, self._id, asked.batches, seal=False))
            return None
        await self._seal(asked.batches)
        # With no pause, since the worker is waiting and other servers may be waiting for it.
        while await self._advance():
            pass
        return await self._begin()

    async def _seal(self, batches: list[bytes]) -> None:
        await self._writer.run(lambda db: backlog.add(db, self._id, batches, seal=True))
        self._is_sealed = True

    async def _advance(self) -> bool:
        return await self._writer.run(partial(backlog.advance, server=self._server))

    async def _keep_pace(self) -> None:
        while (
            await self._writer.between_transactions(scrubbing.checkpoint) > _PAGES_BEHIND
            and self._pauses < _MOST_PAUSES
        ):
            self._pauses += 1
            await asyncio.sleep(_PAUSE_SECONDS)
