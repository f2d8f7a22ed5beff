"""The `servers` table, with their `people`: the only place that holds Discord user ids."""

import sqlite3

GRACE_SECONDS = 30 * 86400


def removals(db: sqlite3.Connection) -> dict[int, int | None]:
    """Each server, with when the bot was found to be gone from it."""
    return dict(db.execute("SELECT id, removed_at FROM servers").fetchall())


def note_presence(db: sqlite3.Connection, server: int, now: int, *, present: bool) -> None:
    db.execute(
        "UPDATE servers SET removed_at = iif(?, NULL, coalesce(removed_at, ?)) WHERE id = ?",
        (present, now, server),
    )


def note_use(db: sqlite3.Connection, server: int, now: int) -> None:
    """Its 30 days start again."""
    db.execute("UPDATE servers SET removed_at = ? WHERE id = ? AND removed_at", (now, server))


def purge(db: sqlite3.Connection, server: int, now: int) -> bool:
    sql = "DELETE FROM servers WHERE id = ? AND removed_at <= ?"
    return db.execute(sql, (server, now - GRACE_SECONDS)).rowcount > 0


def delete(db: sqlite3.Connection, server: int) -> None:
    db.execute("DELETE FROM servers WHERE id = ?", (server,))


def person_of(db: sqlite3.Connection, server: int, user: int) -> int | None:
    sql = "SELECT id FROM people WHERE server_id = ? AND discord_id = ?"
    row = db.execute(sql, (server, user)).fetchone()
    return int(row[0]) if row else None


def user_of(db: sqlite3.Connection, server: int, person: int) -> int | None:
    sql = "SELECT discord_id FROM people WHERE server_id = ? AND id = ?"
    row = db.execute(sql, (server, person)).fetchone()
    return int(row[0]) if row else None


def add_person(db: sqlite3.Connection, server: int, user: int) -> int:
    sql = "INSERT INTO people (server_id, discord_id) VALUES (?, ?)"
    return db.execute(sql, (server, user)).lastrowid or 0


def delete_person(db: sqlite3.Connection, person: int) -> None:
    db.execute("DELETE FROM people WHERE id = ?", (person,))
