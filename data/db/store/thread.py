"""One connection on a thread of its own."""

import sqlite3
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import aiosqlite

from data.db import schema

_T = TypeVar("_T")
Job: TypeAlias = Callable[[sqlite3.Connection], _T]
_JOBS_PER_COMMIT = 64
# Only under load, the writer waits this long for more jobs to share its commit.
_SECONDS_TO_GATHER = 0.004


@dataclass(slots=True)
class _Ticket:
    job: Job[Any]
    done: bool = False
    result: Any = None
    error: Exception | None = None


class Thread(aiosqlite.Connection):
    """Runs each job whole on its thread, so that no two coroutines can ever share half of one.

    Jobs that are waiting together share a commit, and so a disk sync. Each is still all or
    nothing, and none returns before that commit.
    """

    def __init__(self, path: Path, *, writes: bool) -> None:
        super().__init__(lambda: schema.connect(path), iter_chunk_size=64)
        self._writes = writes
        self._crowded = False
        self._tickets: deque[_Ticket] = deque()
        self.notes: deque[Job[None]] = deque()

    async def run(self, job: Job[_T]) -> _T:
        ticket = _Ticket(job)
        self._tickets.append(ticket)
        await self._execute(self._serve, self._conn, ticket)  # type: ignore[no-untyped-call]
        if ticket.error:
            raise ticket.error
        result: _T = ticket.result
        return result

    def _serve(self, db: sqlite3.Connection, mine: _Ticket) -> None:
        if mine.done:
            return
        if self._writes and (self._crowded or len(self._tickets) > 1):
            time.sleep(_SECONDS_TO_GATHER)
        batch = [self._tickets.popleft() for _ in range(min(len(self._tickets), _JOBS_PER_COMMIT))]
        self._crowded = len(batch) > 1
        notes = [self.notes.popleft() for _ in range(len(self.notes))]
        try:
            db.execute("BEGIN IMMEDIATE" if self._writes else "BEGIN")
            for note in notes:
                note(db)
            self._run_jobs(db, batch)
            db.execute("COMMIT")
        except Exception as error:
            if db.in_transaction:
                db.execute("ROLLBACK")
            self.notes.extendleft(reversed(notes))
            for ticket in batch:
                ticket.error = error
        finally:
            for ticket in batch:
                ticket.done = True

    def _run_jobs(self, db: sqlite3.Connection, batch: list[_Ticket]) -> None:
        if len(batch) == 1:
            batch[0].result = batch[0].job(db)
            return
        for ticket in batch:
            _attempt(db, ticket)


def _attempt(db: sqlite3.Connection, ticket: _Ticket) -> None:
    db.execute("SAVEPOINT job")
    try:
        ticket.result = ticket.job(db)
    except Exception as error:
        if not db.in_transaction:
            # SQLite gave up on the whole transaction, as it may when the disk is full.
            raise
        db.execute("ROLLBACK TO job")
        ticket.error = error
    db.execute("RELEASE job")
