"""An entry in the ledger, and one as an audience may read it."""

from typing import Literal, TypeAlias

from data.db import format_1
from data.db.table import decode
from rules.events import Disclosure, Event, Remark, subjects
from rules.house import HouseRules
from rules.standing import Standing
from rules.value import Value

# Only a change or an assessment can be undone.
EntryKind: TypeAlias = Literal["change", "assess", "roll", "blind", "setup", "undo"]


class Contents(Value, frozen=True):
    """All that rendering needs, so that history never rewrites itself."""

    rules: HouseRules
    events: tuple[Event, ...]
    standings: tuple[Standing, ...] = ()
    note: str = ""
    # Format 1 stored them as text.
    remarks: tuple[Remark | str, ...] = ()
    # What the GM did to a draft, such as "adjusted".
    marks: tuple[str, ...] = ()


def read_contents(stored: str) -> Contents:
    if format_1.has_old_events(stored):
        stored = format_1.upgraded(stored).decode()
    return decode(stored, Contents)


class Entry(Value, frozen=True):
    contents: Contents
    at: int
    id: int = 0
    ref: str = ""
    channel: int = 0
    actor: int | None = None
    disclosure: Disclosure = "nothing"
    kind: EntryKind = "change"
    by_gm: bool = False
    rolled: bool = False
    posted: bool = False
    undone: bool = False
    message: int | None = None


class Report(Value, frozen=True):
    """Made by `audience` and nowhere else."""

    ref: str
    at: int
    user: int | None
    rules: HouseRules
    events: tuple[Event, ...]
    standings: tuple[Standing, ...]
    note: str = ""
    remarks: tuple[Remark | str, ...] = ()
    marks: tuple[str, ...] = ()
    # Plainly missing numbers. Things left out without a trace never set this.
    withheld: bool = False
    secret: bool = False
    undone: bool = False

    def characters(self) -> set[int]:
        return {who.id for who in subjects(self.events, others=True)}
