"""A campaign's settings, which are no secret, and what is stored in it."""

from typing import Literal, TypeAlias

from data.reports.entries import Report
from rules.arms import Armoury, Handlings
from rules.encounters.members import Encounter
from rules.house import HouseRules
from rules.sheet import STARTER_ARMOURY, Weapons
from rules.value import Value

# Of the JSON files that are exported.
FILE_FORMAT = 1
# Whose data: the caller's, or the whole server's.
Scope: TypeAlias = Literal["me", "server"]


class Campaign(Value, frozen=True):
    """The default values describe a server that has stored nothing yet."""

    id: int = 0
    name: str = "Default"
    gm_role: int | None = None
    gm_channel: int | None = None
    rules: HouseRules = HouseRules()
    armoury: Weapons = STARTER_ARMOURY
    handling: Handlings = ()
    # Game time, in turns.
    clock: int = 0

    @property
    def arms(self) -> Armoury:
        return Armoury(self.armoury, self.handling, self.rules)


class Listed(Value, frozen=True):
    campaign: Campaign
    places: tuple[int, ...]
    is_here: bool


class Holding(Value, frozen=True):
    """One campaign's data, as far as the caller may see it."""

    campaign: Campaign
    # As an export writes them.
    characters: tuple[dict[str, object], ...]
    reports: tuple[Report, ...]
    complete: bool
    deleted: tuple[dict[str, object], ...] = ()
    # Drafts, requests and questions, as they were typed.
    waiting: tuple[str, ...] = ()
    # For a GM.
    bestiary: tuple[dict[str, object], ...] = ()
    encounters: tuple[Encounter, ...] = ()
