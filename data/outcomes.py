"""What becomes of a request, ready for a view."""

from typing import TypeAlias

from data import audience
from data.action import Action, Question
from data.audience import Report
from data.ledger import Entry
from rules.value import Value, replace


class Done(Value, frozen=True):
    ref: str
    public: Report | None
    # For the caller alone, when the table is told nothing.
    private: Report | None = None


class Asked(Value, frozen=True):
    token: str
    question: Question


Outcome: TypeAlias = Done | Asked


def done(action: Action, entry: Entry) -> Done:
    public = audience.players_report(action, entry)
    if public:
        return Done(entry.ref, public)
    # A player's own private roll is still the players' version.
    return Done(entry.ref, None, audience.report(action, entry if action.is_gm else _open(entry)))


def _open(entry: Entry) -> Entry:
    return replace(entry, disclosure="all")
