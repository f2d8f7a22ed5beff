"""Values to and from the JSON that the database holds."""

from functools import cache
from typing import Any, TypeVar

import msgspec

_T = TypeVar("_T")
_ENCODER = msgspec.json.Encoder()


def encode(value: object) -> str:
    return _ENCODER.encode(value).decode()


def decode(text: str, kind: type[_T]) -> _T:
    value: _T = _decoder(kind).decode(text)  # type: ignore[arg-type]
    return value


@cache
def _decoder(kind: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(kind)
