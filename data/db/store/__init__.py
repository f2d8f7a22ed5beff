"""The open database: one writer and two readers, each on a thread of its own."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import aiosqlite

from data.db import lock, schema
from data.db.store.thread import Job, Thread

_T = TypeVar("_T")


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: sqlite3.Connection | None = None
        self._connections: dict[str, Thread] = {}

    async def open(self) -> None:
        if self._connections:
            return
        self._lock = self._lock or await asyncio.to_thread(lock.hold, self.path)
        await asyncio.to_thread(schema.prepare, self.path)
        for use in ("write", "read", "long"):
            connection = self._connections[use] = Thread(self.path, writes=use == "write")
            await connection

    async def close(self) -> None:
        if self._connections and self._connections["write"].notes:
            with suppress(sqlite3.Error):
                await self.write(lambda _: None)
        while self._connections:
            await self._connections.popitem()[1].close()
        if self._lock:
            self._lock.close()
            self._lock = None

    async def write(self, job: Job[_T]) -> _T:
        """Commits if the job returns, and rolls back if it raises."""
        return await self._connections["write"].run(job)

    async def read(self, job: Job[_T], *, long: bool = False) -> _T:
        """Runs on a snapshot, and never waits for a writer. Nor does it wait for a `long` one."""
        return await self._connections["long" if long else "read"].run(job)

    def later(self, note: Job[None]) -> None:
        """For what a crash may lose. It rides on the next commit, which saves a disk sync."""
        if self._connections:
            self._connections["write"].notes.append(note)

    async def scrub(self) -> None:
        """Empties the write-ahead log, where erased rows would otherwise linger."""
        await self._connections["write"].execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
