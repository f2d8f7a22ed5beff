"""The rules in force at one table."""

from typing import Literal, TypeAlias

from rules.value import Value

Ruleset: TypeAlias = Literal["endurance", "body", "combined"]


class HouseRules(Value, frozen=True):
    ruleset: Ruleset = "endurance"
    serious_at: int = 10
    severe_at: int = 20
    critical_at: int = 30
    penalty_hits_skills: bool = False
    fall_base_dice: int = 2
    fall_step_metres: int = 3
    fall_as: Literal["hazard", "weapon"] = "hazard"
    limb_rounding: Literal["nearest", "down", "up"] = "nearest"
    limb_body: Literal["maximum", "current"] = "maximum"
    pvp: bool = False
    strict: bool = False
    # Zero is never.
    assess_after_hours: int = 0
    remind_after_hours: int = 0
    skip_after_hours: int = 0
    attack_ends_turn: bool = True
    players_defend: bool = False
    riposte: bool = False

    @property
    def uses_injury(self) -> bool:
        return self.ruleset in ("endurance", "combined")

    @property
    def uses_body(self) -> bool:
        return self.ruleset in ("body", "combined")
