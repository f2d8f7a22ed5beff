"""A scene as the players may see it."""

from data.reports.entries import HistoryPage
from rules.events import Blow
from rules.sheet import Who
from rules.standing import Standing
from rules.value import Value


class Row(Value, frozen=True):
    group: str
    members: tuple[Standing, ...]
    # None for the GM's characters, whose initiative would give their attributes away.
    initiative: float | None
    is_up: bool


class Board(Value, frozen=True):
    name: str
    round: int
    rows: tuple[Row, ...]
    turn_mark: str
    # Its channel now plays another campaign.
    paused: bool = False


class Tally(Value, frozen=True):
    name: str
    taken: int
    dealt: int


class Recap(Value, frozen=True):
    rounds: int
    tallies: tuple[Tally, ...]
    worst: tuple[Blow, int] | None
    deaths: tuple[Who, ...]
    rescues: tuple[Who, ...]
    log: HistoryPage
