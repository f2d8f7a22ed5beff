"""The `pending` table: requests that wait for a button."""

import secrets
import sqlite3
from typing import Literal, NamedTuple, TypeAlias

from data.db.table import Table, once_only

Kind: TypeAlias = Literal["question", "draft", "approval", "call"]
_QUESTION_SECONDS = 30 * 86400
_SELECT = (
    "SELECT token, person, channel_id, at, body, message_id FROM pending"
    " WHERE campaign_id = ? AND kind = ?"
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
        """Returns its token."""
        token = secrets.token_hex(8)
        sql = "INSERT INTO pending VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)"
        with once_only():
            self._run(sql, token, kind, interaction, person, channel, at, body)
        return token

    def get(self, kind: Kind, token: str) -> Row | None:
        return next(map(Row._make, self._run(f"{_SELECT} AND token = ?", kind, token)), None)

    def newest(self, kind: Kind, most: int) -> list[Row]:
        return [*map(Row._make, self._run(f"{_SELECT} ORDER BY rowid DESC LIMIT ?", kind, most))]

    def of_turn(self, kind: Kind, mark: str) -> list[Row]:
        """The attacks that were made from one panel."""
        sql = f"{_SELECT} AND json_extract(body, '$.request.turn') = ?"
        return [*map(Row._make, self._run(sql, kind, mark))]

    def update(self, token: str, body: str) -> None:
        self._run("UPDATE pending SET body = ?3 WHERE campaign_id = ?1 AND token = ?2", token, body)

    def note_message(self, token: str, message: int) -> None:
        sql = "UPDATE pending SET message_id = ?3 WHERE campaign_id = ?1 AND token = ?2"
        self._run(sql, token, message)

    def delete(self, token: str) -> None:
        self._run("DELETE FROM pending WHERE campaign_id = ? AND token = ?", token)


def expire(db: sqlite3.Connection, now: int) -> None:
    """An unanswered question may hold a whole imported file. Drafts and requests keep."""
    db.execute(
        "DELETE FROM pending WHERE kind IN ('question', 'call') AND at < ?",
        (now - _QUESTION_SECONDS,),
    )
