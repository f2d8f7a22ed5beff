"""The rules in force at one table."""

from typing import Literal, TypeAlias

from rules.value import Value

Ruleset: TypeAlias = Literal["endurance"]


class HouseRules(Value, frozen=True):
    ruleset: Ruleset = "endurance"
    serious_at: int = 10
    severe_at: int = 20
    critical_at: int = 30
    penalty_hits_skills: bool = False
    fall_base_dice: int = 2
    fall_step_metres: int = 3
    fall_as: Literal["hazard", "weapon"] = "hazard"
    pvp: bool = False

    @property
    def uses_injury(self) -> bool:
        return self.ruleset in ("endurance", "combined")
