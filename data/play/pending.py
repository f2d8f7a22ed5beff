"""Requests that wait for a button. They are rows, so they outlast a restart."""

import secrets
import sqlite3
from typing import Literal, TypeAlias

from msgspec import field

from data.actions import Request
from data.context import Table
from data.db.table import decode, encode
from data.ledger.commit import once_only
from rules.dice.roller import Roll
from rules.errors import Refusal
from rules.value import Value

PendingKind: TypeAlias = Literal["question", "draft", "approval"]
_QUESTION_SECONDS = 30 * 86400


class Held(Value, frozen=True):
    request: Request
    typed: str = ""
    # The digest of the question that was put to the caller.
    agreed: str = ""
    # A draft's own state.
    seed: str = ""
    totals: dict[str, Roll] = field(default_factory=dict)
    marks: tuple[str, ...] = ()


class Pending(Value, frozen=True):
    token: str
    person: int
    channel: int
    at: int
    held: Held


def hold(table: Table, kind: PendingKind, held: Held) -> str:
    token, caller = secrets.token_hex(8), table.caller
    with once_only():
        table.rows(
            "INSERT INTO pending VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(
                token,
                kind,
                caller.interaction,
                table.enrol(),
                caller.channel,
                caller.now,
                encode(held),
            ),
        )
    return token


def update(table: Table, token: str, held: Held) -> None:
    sql = "UPDATE pending SET body = ?3 WHERE campaign_id = ?1 AND token = ?2"
    table.rows(sql, token, encode(held))


def waiting(table: Table, kind: PendingKind, where: str = "1", *values: object) -> list[Pending]:
    found = table.rows(
        "SELECT token, person, channel_id, at, body FROM pending"
        f" WHERE campaign_id = ? AND kind = ? AND {where}",
        kind,
        *values,
    )
    return [
        Pending(token, by, place, at, decode(body, Held)) for token, by, place, at, body in found
    ]


def find(table: Table, kind: PendingKind, token: str) -> Pending:
    for pending in waiting(table, kind, "token = ?", token):
        return pending
    raise Refusal("That has already been dealt with, or has expired. Nothing more has changed.")


def take(table: Table, kind: PendingKind, token: str) -> Pending:
    """Consumes it in the transaction that applies it, so that it applies once."""
    pending = find(table, kind, token)
    table.rows("DELETE FROM pending WHERE campaign_id = ? AND token = ?", token)
    return pending


def expire(db: sqlite3.Connection, now: int) -> None:
    """An unanswered question may hold a whole imported file. Drafts and requests keep."""
    db.execute("DELETE FROM pending WHERE kind = 'question' AND at < ?", (now - _QUESTION_SECONDS,))
