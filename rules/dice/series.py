"""What /roll takes: one roll, the same one repeated, or several."""

import re
from contextlib import suppress

from rules import limits
from rules.dice.parser import normalise
from rules.dice.pools import Pool, read_pool, read_with_note
from rules.dice.traits import Traits
from rules.errors import Refusal
from rules.value import Value

_DICE = r"[-(]*[0-9]*d(?:[0-9%]|f\b|\b)"
# 3#d20, and 6 4d6kh3.
_REPEATED = re.compile(rf"\s*([0-9]{{1,9}})(?:\s*#\s*(?={_DICE})|\s+(?=[0-9]+d))", re.IGNORECASE)
# 3#evade, where spaces around the mark would begin a note.
_TIGHT = re.compile(r"\s*([0-9]{1,9})#(\S+)\s*")
_SPACED = re.compile(r"([0-9]{1,2}) d[0-9%]")


class Series(Value, frozen=True):
    pools: tuple[Pool, ...]
    note: str = ""
    # The count of something like “2 d20”, which other rollers take for a repeat.
    spaced: int = 0


def read_series(text: str, traits: Traits) -> Series:
    limits.at_most(len(text), limits.EXPRESSION_LENGTH, "characters in an expression")
    first, *rest = [part for part in text.split(";") if part.strip()] or [text]
    try:
        parts = [_repeated(part, traits) for part in (first, *rest)]
    except Refusal:
        # A note may have a semicolon in it.
        if (
            not rest
            or re.search(rf"\b{_DICE}", normalise(" ".join(rest)))
            or not _repeated(first, traits).note
        ):
            raise
        parts = [_repeated(text, traits)]
    pools = tuple(pool for part in parts for pool in part.pools)
    limits.at_most(len(pools), limits.ROLLS, "rolls at once")
    notes = (part.note.strip() for part in parts if part.note.strip())
    return Series(pools, "; ".join(notes), max(part.spaced for part in parts))


def _repeated(text: str, traits: Traits) -> Series:
    if found := _REPEATED.match(text):
        pool, note = read_with_note(text[found.end() :], traits)
        return Series((pool,) * _times(found[1]), note)
    if (found := _TIGHT.fullmatch(text)) and (once := _whole(found[2], traits)):
        return Series((once,) * _times(found[1]))
    pool, note = read_with_note(text, traits)
    spaced = _SPACED.match(normalise(text))
    return Series(
        (pool,), note, int(spaced[1]) if spaced and 1 < int(spaced[1]) <= limits.ROLLS else 0
    )


def _whole(text: str, traits: Traits) -> Pool | None:
    with suppress(Refusal):
        return read_pool(text, traits)
    return None


def _times(typed: str) -> int:
    return limits.within("The number of rolls", int(typed), 1, limits.ROLLS)
