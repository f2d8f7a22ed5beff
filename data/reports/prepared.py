"""What a GM has prepared. All of it is for a GM alone."""

from rules.arms import Armoury
from rules.encounters.members import Encounter
from rules.house import HouseRules
from rules.sheet import Sheet
from rules.value import Value


class Creature(Value, frozen=True):
    sheet: Sheet
    rules: HouseRules
    # It comes with the bot.
    is_ready: bool


class Prepared(Value, frozen=True):
    encounter: Encounter
    # Stands for it in a button's id.
    key: int


class Matchup(Value, frozen=True):
    prepared: Prepared
    party: tuple[Sheet, ...]
    foes: tuple[Sheet, ...]
    armoury: Armoury
