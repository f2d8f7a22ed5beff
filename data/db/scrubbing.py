"""Emptying the write-ahead log, where erased rows stay for as long as anyone is reading."""

import secrets

from data.db.connection import BUSY_TIMEOUT_SECONDS, Connection
from data.db.tables import facts

_OWED = "scrub"
# Long enough for the bot's own reads to end. Every write waits meanwhile.
_PATIENCE_MILLISECONDS = 30


def owe(db: Connection) -> None:
    """In the transaction that erases, so that a restart can't forget it."""
    facts.remember(db, _OWED, secrets.token_hex(8))


def attempt(db: Connection) -> bool:
    """Outside any transaction. False if a scrub is still owed."""
    if (owed := facts.recall(db, _OWED)) is None:
        return True
    if checkpoint(db):
        return False
    db.execute(f"PRAGMA busy_timeout = {_PATIENCE_MILLISECONDS}")
    try:
        if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            return False
        # Unless another process has erased something since.
        db.execute("DELETE FROM facts WHERE name = ? AND value = ?", (_OWED, owed))
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_SECONDS * 1000}")
    return True


def checkpoint(db: Connection) -> int:
    """Waits for nobody. Returns how many pages of the log a reader still keeps there."""
    _, logged, copied = db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return int(logged - copied)
