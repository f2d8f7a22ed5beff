"""A suggestion's label. It starts with the value, since clients sometimes submit it instead."""

from typing import Any

from cogs.render.style import clip, length

# Its first space doesn't break, and no name or note keeps such a one.
_BEFORE_HINT = "\N{NO-BREAK SPACE}· "
_LEAST_HINT = 8


def with_hint(value: str, hint: str, most: int) -> str:
    roomy = hint and length(value) + _LEAST_HINT <= most
    return clip(f"{value}{_BEFORE_HINT}{hint}", most) if roomy else value


def without_hint(value: Any) -> Any:
    return value.partition(_BEFORE_HINT)[0] if isinstance(value, str) else value
