"""What the tables' modules share: SQL kept to one campaign, and values stored as JSON."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import msgspec

from rules.errors import Refusal

_T = TypeVar("_T")
_ENCODER = msgspec.json.Encoder()


class Table:
    """One campaign's rows."""

    def __init__(self, db: sqlite3.Connection, campaign: int) -> None:
        self._db = db
        self._campaign = campaign

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        """The first parameter of `sql` is the campaign's id."""
        return self._db.execute(sql, (self._campaign, *values))


def encode(value: object) -> str:
    return _ENCODER.encode(value).decode()


def decode(text: str, kind: type[_T]) -> _T:
    value: _T = _decoder(kind).decode(text)  # type: ignore[arg-type]
    return value


@cache
def _decoder(kind: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(kind)


@contextmanager
def once_only() -> Iterator[None]:
    """Around storing an interaction's id, which is unique, so that a redelivery counts once."""
    try:
        yield
    except sqlite3.IntegrityError as error:
        if "interaction_id" in str(error):
            raise Refusal("That command reached me twice. It counted once.") from None
        raise
