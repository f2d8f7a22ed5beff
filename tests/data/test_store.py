import asyncio
import sqlite3
from contextlib import closing

import pytest

from data.db.store import Store
from rules.errors import Refusal


@pytest.fixture
async def store(database):
    opened = Store(database)
    await opened.open()
    yield opened
    await opened.close()


def add(number):
    def job(db):
        db.execute("INSERT INTO servers (id) VALUES (?)", (number,))
        if number % 3 == 0:
            raise Refusal("halfway")
        return number

    return job


def stored(db):
    return [number for (number,) in db.execute("SELECT id FROM servers ORDER BY id")]


async def test_jobs_that_share_a_commit_are_each_all_or_nothing(store):
    jobs = (store.write(add(number)) for number in range(200))
    results = await asyncio.gather(*jobs, return_exceptions=True)
    kept = [number for number in range(200) if number % 3]
    assert [result for result in results if not isinstance(result, Refusal)] == kept
    assert await store.read(stored) == kept


async def test_when_a_shared_commit_fails_no_job_is_told_that_it_worked(store, database):
    def spoil(db):
        db.execute("PRAGMA defer_foreign_keys = ON")
        db.execute("INSERT INTO people (server_id, discord_id) VALUES (404, 1)")

    with closing(sqlite3.connect(database)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        first = asyncio.create_task(store.write(add(1)))
        await asyncio.sleep(0.1)
        together = asyncio.gather(store.write(add(2)), store.write(spoil), return_exceptions=True)
        await asyncio.sleep(0)
    assert await first == 1
    assert all(isinstance(result, sqlite3.IntegrityError) for result in await together)
    assert await store.read(stored) == [1]
