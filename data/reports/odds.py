"""Questions about odds. They hold only sheets whose numbers the asker may know."""

from rules.arms import Armoury
from rules.attack import Attack, Plan, plan
from rules.dice.pools import Pool
from rules.house import HouseRules
from rules.sheet import Sheet
from rules.value import Value


class Swing(Value, frozen=True):
    attacker: Sheet | None
    attack: Attack


class HarmQuestion(Value, frozen=True):
    rules: HouseRules
    armoury: Armoury
    # Each target, with the blows on it.
    targets: tuple[tuple[Sheet, tuple[Swing, ...]], ...]
    note: str
    private: bool

    def plan(self, swing: Swing, target: Sheet) -> Plan:
        return plan(
            swing.attack,
            swing.attacker,
            target,
            self.rules,
            self.armoury.weapons,
            self.armoury.handling,
        )


class Pools(Value, frozen=True):
    roller: Sheet | None
    pool: Pool
    note: str
    rival: Sheet | None = None
    against: Pool | None = None
