"""Checking a database: that SQLite finds it sound, and that the sheets agree with the ledger."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

import msgspec

from data.db import schema
from data.db.characters import LOOKUP_COLUMNS, lookup_columns
from data.db.entries import ENTITY_TYPES, Entity, read_contents
from data.db.schema import StorageError
from data.db.table import decode
from rules.sheet import Sheet

_PROBLEMS_LISTED = 10
_STORED = """
    SELECT 'character', id, sheet FROM characters WHERE campaign_id = ?1
    UNION ALL SELECT 'wound', id, wound FROM wounds WHERE campaign_id = ?1
    UNION ALL SELECT 'scene', channel_id, scene FROM scenes WHERE campaign_id = ?1
    UNION ALL SELECT 'rules', 0, rules FROM campaigns WHERE id = ?1
    UNION ALL SELECT 'armoury', 0, armoury FROM campaigns WHERE id = ?1
    UNION ALL SELECT 'handling', 0, handling FROM campaigns WHERE id = ?1
    UNION ALL SELECT 'clock', 0, CAST(clock AS TEXT) FROM campaigns WHERE id = ?1
    UNION ALL SELECT entity, id, value FROM shelves WHERE campaign_id = ?1
"""
# These exist before any entry has changed them.
_SETTINGS = ("rules", "armoury", "handling", "clock")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One snapshot of an existing database of ours. Safe while the bot runs."""
    if not path.is_file():
        raise StorageError(
            f"There is no database at {path}. The bot makes one when it first starts."
        )
    try:
        uri = f"{path.resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as db:
            db.execute("BEGIN")
            if not schema.version(db, path, len(schema.migrations())):
                raise StorageError(f"{path} is empty, and not an Unscathed database.")
            yield db
    except sqlite3.Error as error:
        raise StorageError(schema.explain(path, error, doing="read")) from error


def verify(path: Path) -> str:
    """Returns a summary, or raises with the problems found."""
    with reading(path) as db:
        if problems := list(islice(_problems(db), _PROBLEMS_LISTED)):
            raise StorageError("\n  ".join([f"{path} has problems:", *problems]))
        sheets, entries = db.execute(
            "SELECT (SELECT count(*) FROM characters), (SELECT count(*) FROM entries)"
        ).fetchone()
    return f"{path} is sound. Sheets: {sheets:,}. Entries: {entries:,}. They agree."


def _problems(db: sqlite3.Connection) -> Iterator[str]:
    yield from (fault for (fault,) in db.execute("PRAGMA integrity_check") if fault != "ok")
    for table, _, parent, _ in db.execute("PRAGMA foreign_key_check"):
        yield f"A row of {table} belongs to nothing in {parent}."
    for (campaign,) in db.execute("SELECT id FROM campaigns").fetchall():
        try:
            yield from (f"Campaign {campaign}: {fault}." for fault in _replay(db, campaign))
        except msgspec.MsgspecError as error:
            yield f"Campaign {campaign}: a stored value can't be read ({error})."


def _replay(db: sqlite3.Connection, campaign: int) -> Iterator[str]:
    """Each change must start where the one before it ended, and the last must be what is stored."""
    latest: dict[tuple[Entity, int], str | None] = {}
    for (body,) in db.execute("SELECT body FROM entries WHERE campaign_id = ?", (campaign,)):
        read_contents(body)
    for ref, entity, number, before, after in db.execute(
        "SELECT ref, entity, entity_id, before, after FROM entries CROSS JOIN changes"
        " ON entry_id = id WHERE campaign_id = ? ORDER BY id",
        (campaign,),
    ):
        if not _same(
            entity, before, latest.get((entity, number), before if entity in _SETTINGS else None)
        ):
            yield f"entry {ref} finds {_named(entity, before or after)} in the wrong state"
        latest[entity, number] = after
    for entity, number, stored in db.execute(_STORED, (campaign,)):
        if not _same(
            entity, stored, latest.pop((entity, number), stored if entity in _SETTINGS else None)
        ):
            yield f"{_named(entity, stored)} disagrees with the ledger"
    yield from (f"{_named(key[0], left)} is missing" for key, left in latest.items() if left)
    for text, *columns in db.execute(
        f"SELECT sheet, {LOOKUP_COLUMNS} FROM characters WHERE campaign_id = ?",
        (campaign,),
    ):
        if lookup_columns(decode(text, Sheet)) != tuple(columns):
            yield f"{_named('character', text)} is filed under the wrong name or owner"


def _same(entity: Entity, one: str | None, other: str | None) -> bool:
    if one == other or one is None or other is None:
        return one == other
    return bool(decode(one, ENTITY_TYPES[entity]) == decode(other, ENTITY_TYPES[entity]))


def _named(entity: Entity, stored: str) -> str:
    return (
        f"the sheet of {decode(stored, Sheet).name}" if entity == "character" else f"its {entity}"
    )
