"""What happened, with the steps that explain it. The ledger stores these and views render them."""

from typing import Literal, TypeAlias

from rules.dice.roller import Roll
from rules.sheet import Cause, Location, Who
from rules.value import Value

Role: TypeAlias = Literal[
    "attack", "defence", "damage", "force", "evasion", "fall", "endurance", "footing", "location"
]
# "harmed" is all that players learn of a GM character's harm.
Result: TypeAlias = Literal["miss", "unscathed", "injured", "hurt", "felled", "harmed"]

TARGETS_ROLES: frozenset[Role] = frozenset(("defence", "evasion", "endurance", "footing"))
ATTACKERS_ROLES: frozenset[Role] = frozenset(("attack", "damage"))


class Step(Value, frozen=True):
    role: Role
    roll: Roll


class Blow(Value, frozen=True, tag="blow"):
    who: Who
    cause: Cause
    result: Result
    # Names this blow's totals: the target, and which blow on that target it is.
    key: str = ""
    attacker: Who | None = None
    # The weapon's name, or the height.
    means: str = ""
    steps: tuple[Step, ...] = ()
    # The margin or the damage: what Endurance had to beat.
    threat: int | None = None
    as_weapon: bool = False
    # What got through.
    amount: int | None = None
    location: Location | None = None
    critical: bool = False
    ledge: Literal["", "held", "fell"] = ""
    fatal: bool = False


class Check(Value, frozen=True, tag="check"):
    """A roll for its own sake, perhaps opposed."""

    who: Who | None
    roll: Roll | None
    rival: Who | None = None
    against: Roll | None = None
    verdict: Literal["", "won", "tied", "lost"] = ""


class Mend(Value, frozen=True):
    what: str
    points: int
    roll: Roll | None = None


class Healed(Value, frozen=True, tag="healed"):
    who: Who
    mends: tuple[Mend, ...] = ()
    # Why one of several targets was passed over.
    skipped: str = ""


class Changed(Value, frozen=True, tag="changed"):
    """Anything else, as plain text: the verb follows the name, or stands alone."""

    who: Who | None
    verb: str
    details: tuple[str, ...] = ()


Event: TypeAlias = Blow | Check | Healed | Changed
