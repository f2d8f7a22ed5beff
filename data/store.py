"""The open database: one writer and a few readers, each on a thread of its own."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias, TypeVar

import aiosqlite

from data import lock, schema

_T = TypeVar("_T")
Job: TypeAlias = Callable[[sqlite3.Connection], _T]
READERS = 3


class _Connection(aiosqlite.Connection):
    """Runs a whole transaction as one job, so that no two coroutines can ever share one."""

    def __init__(self, path: Path) -> None:
        super().__init__(lambda: schema.connect(path), iter_chunk_size=64)
        self.jobs = 0

    async def transact(self, begin: str, job: Job[_T]) -> _T:
        self.jobs += 1
        try:
            result: _T = await self._execute(_transact, self._conn, begin, job)  # type: ignore[no-untyped-call]
            return result
        finally:
            self.jobs -= 1


def _transact(db: sqlite3.Connection, begin: str, job: Job[_T]) -> _T:
    db.execute(begin)
    try:
        result = job(db)
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")
    return result


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[_Connection] = []
        self._lock: sqlite3.Connection | None = None
        self._later: list[Job[None]] = []

    async def open(self) -> None:
        if self._connections:
            return
        self._lock = self._lock or await asyncio.to_thread(lock.hold, self.path)
        await asyncio.to_thread(schema.prepare, self.path)
        for _ in range(1 + READERS):
            connection = _Connection(self.path)
            await connection
            self._connections.append(connection)

    async def close(self) -> None:
        if self._later and self._connections:
            with suppress(sqlite3.Error):
                await self.write(lambda _: None)
        connections, self._connections = self._connections, []
        for connection in reversed(connections):
            await connection.close()
        if self._lock:
            self._lock.close()
            self._lock = None

    async def write(self, job: Job[_T]) -> _T:
        """Commits if the job returns, and rolls back if it raises."""
        notes, self._later = self._later, []

        def with_notes(db: sqlite3.Connection) -> _T:
            for note in notes:
                note(db)
            return job(db)

        try:
            return await self._connections[0].transact("BEGIN IMMEDIATE", with_notes)
        except Exception:
            self._later += notes
            raise

    async def scrub(self) -> None:
        """Empties the write-ahead log, where erased rows would otherwise linger."""
        await self._connections[0].execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    def later(self, note: Job[None]) -> None:
        """For what a crash may lose. It rides on the next commit, which saves a disk sync."""
        self._later.append(note)

    async def read(self, job: Job[_T]) -> _T:
        """Runs on a snapshot, and never waits for a writer."""
        reader = min(self._connections[1:], key=lambda connection: connection.jobs)
        return await reader.transact("BEGIN", job)
