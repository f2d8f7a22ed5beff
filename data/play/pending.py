"""Requests that wait for a button. They are rows, so they outlast a restart."""

import secrets
import sqlite3
from typing import Literal, TypeAlias

from msgspec import field

from data.actions import Request
from data.context import Context
from data.db.table import decode, encode
from data.ledger.commit import once_only
from rules.dice.roller import Roll
from rules.errors import Refusal
from rules.value import Value

PendingKind: TypeAlias = Literal["question", "draft", "approval"]
_QUESTION_SECONDS = 30 * 86400


class StoredRequest(Value, frozen=True):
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
    stored: StoredRequest


def hold(ctx: Context, kind: PendingKind, stored: StoredRequest) -> str:
    token, caller = secrets.token_hex(8), ctx.caller
    with once_only():
        ctx.rows(
            "INSERT INTO pending VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(
                token,
                kind,
                caller.interaction,
                ctx.enrol(),
                caller.channel,
                caller.now,
                encode(stored),
            ),
        )
    return token


def update(ctx: Context, token: str, stored: StoredRequest) -> None:
    sql = "UPDATE pending SET body = ?3 WHERE campaign_id = ?1 AND token = ?2"
    ctx.rows(sql, token, encode(stored))


def waiting(ctx: Context, kind: PendingKind, where: str = "1", *values: object) -> list[Pending]:
    found = ctx.rows(
        "SELECT token, person, channel_id, at, body FROM pending"
        f" WHERE campaign_id = ? AND kind = ? AND {where}",
        kind,
        *values,
    )
    return [
        Pending(token, by, place, at, decode(body, StoredRequest))
        for token, by, place, at, body in found
    ]


def find(ctx: Context, kind: PendingKind, token: str) -> Pending:
    for pending in waiting(ctx, kind, "token = ?", token):
        return pending
    raise Refusal("That has already been dealt with, or has expired. Nothing more has changed.")


def take(ctx: Context, kind: PendingKind, token: str) -> Pending:
    """Consumes it in the transaction that applies it, so that it applies once."""
    pending = find(ctx, kind, token)
    ctx.rows("DELETE FROM pending WHERE campaign_id = ? AND token = ?", token)
    return pending


def expire(db: sqlite3.Connection, now: int) -> None:
    """An unanswered question may hold a whole imported file. Drafts and requests keep."""
    db.execute("DELETE FROM pending WHERE kind = 'question' AND at < ?", (now - _QUESTION_SECONDS,))
