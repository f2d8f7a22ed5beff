"""Requests that wait for a button. They are rows, so they outlast a restart."""

import secrets
from typing import Literal, TypeAlias

from data.action import Question
from data.actions import Request
from data.codec import decode, encode
from data.table import Table
from rules.errors import Refusal
from rules.value import Value

PendingKind: TypeAlias = Literal["question"]


class Held(Value, frozen=True):
    request: Request
    question: Question | None = None


class Pending(Value, frozen=True):
    token: str
    person: int
    channel: int
    at: int
    held: Held


def hold(table: Table, kind: PendingKind, held: Held) -> str:
    token, caller = secrets.token_hex(8), table.caller
    table.rows(
        "INSERT INTO pending VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(token, kind, caller.interaction, table.enrol(), caller.channel, caller.now, encode(held)),
    )
    return token


def waiting(table: Table, kind: PendingKind, where: str = "1", *values: object) -> list[Pending]:
    found = table.rows(
        "SELECT token, person, channel_id, at, body FROM pending"
        f" WHERE campaign_id = ? AND kind = ? AND {where}",
        kind,
        *values,
    )
    return [Pending(*head, held=decode(body, Held)) for *head, body in found]  # type: ignore[misc]


def find(table: Table, kind: PendingKind, token: str) -> Pending:
    for pending in waiting(table, kind, "token = ?", token):
        return pending
    raise Refusal("That has already been answered. Nothing more has changed.")


def take(table: Table, kind: PendingKind, token: str) -> Pending:
    """Consumes it in the transaction that applies it, so that it applies once."""
    pending = find(table, kind, token)
    table.rows("DELETE FROM pending WHERE campaign_id = ? AND token = ?", token)
    return pending
