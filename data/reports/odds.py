"""Questions about odds. They hold only sheets whose numbers the asker may know."""

from rules.attack import Attack, Plan, plan
from rules.dice.pools import Pool
from rules.house import HouseRules
from rules.sheet import Sheet, Weapons
from rules.value import Value


class HarmQuestion(Value, frozen=True):
    attack: Attack
    rules: HouseRules
    armoury: Weapons
    # Each target, with the attacker of each blow on it.
    targets: tuple[tuple[Sheet, tuple[Sheet | None, ...]], ...]
    note: str
    private: bool

    def plan(self, attacker: Sheet | None, target: Sheet) -> Plan:
        return plan(self.attack, attacker, target, self.rules, self.armoury)


class Pools(Value, frozen=True):
    roller: Sheet | None
    pool: Pool
    note: str
    rival: Sheet | None = None
    against: Pool | None = None
