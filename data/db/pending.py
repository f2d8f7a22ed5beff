"""The `pending` table: requests that wait for a button."""

import secrets
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

from data.db.connection import Connection
from data.db.packing import pack, unpack
from data.db.table import Table
from rules import limits

Kind: TypeAlias = Literal["question", "draft", "approval", "call"]
_QUESTION_SECONDS = 30 * 86400
_SELECT = (
    "SELECT token, person, channel_id, at, body, message_id FROM pending"
    " WHERE campaign_id = ? AND kind = ?"
)


_LONGEST_UNPACKED = 50_000
# In the whole server, those that don't fit in so many bytes after the newer ones. The
# offset keeps SQLite from carrying the bodies themselves into the window.
_LARGE_ONES_PAST = (
    "SELECT id FROM (SELECT id, sum(size) OVER (ORDER BY id DESC) AS bytes FROM"
    " (SELECT rowid AS id, length(body) AS size FROM pending"
    " WHERE typeof(body) = 'blob' AND campaign_id IN (SELECT id FROM campaigns"
    " WHERE server_id = (SELECT server_id FROM campaigns WHERE id = ?))"
    " LIMIT -1 OFFSET 0)) WHERE bytes > ?"
)


class Row(NamedTuple):
    token: str
    person: int
    channel: int
    at: int
    body: str
    message: int | None


class PendingRows(Table):
    def add(
        self, kind: Kind, interaction: int | None, person: int, channel: int, at: int, body: str
    ) -> str:
        """Returns its token. The oldest make room for it."""
        self._require_new("pending", interaction)
        token, stored = secrets.token_hex(8), _stored(body)
        self._make_room(kind, person, len(stored) if isinstance(stored, bytes) else 0)
        sql = "INSERT INTO pending VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)"
        self._run(sql, token, kind, interaction, person, channel, at, stored)
        return token

    def get(self, kind: Kind, token: str) -> Row | None:
        return next(map(self._row, self._run(f"{_SELECT} AND token = ?", kind, token)), None)

    def newest(self, kind: Kind, most: int) -> Iterator[Row]:
        """One at a time, since each may hold a file."""
        sql = "SELECT token FROM pending WHERE campaign_id = ? AND kind = ?"
        tokens = self._run(f"{sql} ORDER BY rowid DESC LIMIT ?", kind, most).fetchall()
        return filter(None, (self.get(kind, token) for (token,) in tokens))

    def of_turn(self, kind: Kind, mark: str) -> list[Row]:
        """The attacks that were made from one panel."""
        turn = "iif(typeof(body) = 'text', json_extract(body, '$.request.turn'), NULL)"
        return [*map(self._row, self._run(f"{_SELECT} AND {turn} = ?", kind, mark))]

    def update(self, token: str, body: str) -> None:
        sql = "UPDATE pending SET body = ?3 WHERE campaign_id = ?1 AND token = ?2"
        self._run(sql, token, _stored(body))

    def note_message(self, token: str, message: int) -> None:
        sql = "UPDATE pending SET message_id = ?3 WHERE campaign_id = ?1 AND token = ?2"
        self._run(sql, token, message)

    def delete(self, token: str) -> None:
        self._run("DELETE FROM pending WHERE campaign_id = ? AND token = ?", token)

    def _row(self, found: tuple[Any, ...]) -> Row:
        return Row._make(found)._replace(body=unpack(self._db, found[4]))

    def _make_room(self, kind: Kind, person: int, packed_bytes: int) -> None:
        sql = "SELECT rowid FROM pending WHERE campaign_id = ? AND kind = ? AND person = ?"
        own = self._run(
            f"{sql} ORDER BY rowid DESC LIMIT -1 OFFSET ?", kind, person, limits.OPEN_REQUESTS - 1
        )
        lapsed = own.fetchall()
        if packed_bytes:
            lapsed += self._run(_LARGE_ONES_PAST, limits.OPEN_BYTES - packed_bytes)
        for row in lapsed:
            self._db.execute("DELETE FROM pending WHERE rowid = ?", row)


def expire(db: Connection, now: int) -> bool:
    """One at a time, since a question may hold a whole file. Drafts and requests keep."""
    oldest = "SELECT rowid FROM pending WHERE kind IN ('question', 'call') AND at < ? LIMIT 1"
    sql = f"DELETE FROM pending WHERE rowid = ({oldest})"
    return db.execute(sql, (now - _QUESTION_SECONDS,)).rowcount > 0


def _stored(body: str) -> str | bytes:
    return body if len(body) < _LONGEST_UNPACKED else pack(body)
