import sqlite3
from contextlib import closing

import pytest

from data.db import schema
from data.db.connection import Connection


def ask(path, query):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(query).fetchall()


def test_a_migration_follows_a_backup(database):
    schema.prepare(database)
    ask(database, "INSERT INTO servers (id) VALUES (7)")
    old = len(schema.migrations())
    schema.prepare(database, [*schema.migrations(), "ALTER TABLE servers ADD motto TEXT;"])
    assert ask(database, "SELECT id, motto FROM servers") == [(7, None)]
    backup = database.with_name(f"game.db.format-{old}.bak")
    assert ask(backup, "SELECT id, user_version FROM servers, pragma_user_version") == [(7, old)]


def test_a_failed_migration_changes_nothing(database):
    schema.prepare(database)
    with pytest.raises(schema.StorageError):
        schema.prepare(database, [*schema.migrations(), "DROP TABLE wounds;\nNONSENSE;"])
    assert ask(database, "SELECT count(*) FROM wounds") == [(0,)]
    assert ask(database, "PRAGMA user_version") == [(len(schema.migrations()),)]


@pytest.mark.parametrize(
    ("change", "says"),
    [("PRAGMA user_version = 999", "newer"), ("PRAGMA application_id = 1", "another program")],
)
def test_a_database_that_isnt_ours_to_change_is_refused_untouched(database, change, says):
    schema.prepare(database)
    ask(database, change)
    before = database.read_bytes()
    with pytest.raises(schema.StorageError, match=says):
        schema.prepare(database)
    assert database.read_bytes() == before


def test_connections_are_durable(database):
    schema.prepare(database)
    with closing(Connection.open(database, writes=True)) as db:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas] == ["wal", 2, 1]
