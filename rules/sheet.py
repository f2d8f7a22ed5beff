"""A character sheet. It holds the fields of both systems, so that no ruleset loses anything."""

from typing import Literal, TypeAlias

from rules.text import fold
from rules.value import Value, replace

Kind: TypeAlias = Literal["player", "major", "minor"]
Location: TypeAlias = Literal["head", "chest", "left_arm", "right_arm", "left_leg", "right_leg"]
LimbName: TypeAlias = Literal["left_arm", "right_arm", "left_leg", "right_leg"]
LimbState: TypeAlias = Literal["sound", "useless", "maimed", "severed"]
Cause: TypeAlias = Literal["weapon", "unarmed", "hazard", "fall"]
Weapons: TypeAlias = tuple[tuple[str, str], ...]

ATTRIBUTES = ("Mind", "Awareness", "Endurance", "Strength", "Agility", "Dexterity")
LIMBS: tuple[LimbName, ...] = ("left_arm", "right_arm", "left_leg", "right_leg")
STARTER_ARMOURY: Weapons = (
    ("Knife", "3d6"),
    ("Club", "3d6"),
    ("Spear", "4d6"),
    ("Sword", "4d6"),
    ("Bow", "4d6"),
    ("Axe", "5d6"),
    ("Pistol", "5d6"),
    ("Rifle", "6d6"),
)


def spoken(location: str) -> str:
    return location.replace("_", " ")


class Wound(Value, frozen=True):
    character: int
    amount: int
    cause: Cause = "weapon"
    location: Location | None = None
    critical: bool = False
    # The Body that it cost. Format 1 didn't record it.
    body: int | None = None


class Limb(Value, frozen=True):
    location: Location
    damage: int = 0
    state: LimbState = "sound"


class Landed(Value, frozen=True):
    """A blow whose cost to the body is not yet settled."""

    token: str
    amount: int
    location: Location
    cause: Cause = "weapon"
    critical: bool = False
    d100: int | None = None
    # The entry that dealt it, and when.
    entry: int = 0
    since: int = 0
    # Dealt in secret: it keeps its place, but follows the guideline and is never announced.
    silent: bool = False


class Incoming(Value, frozen=True):
    """An attack that waits for its target's defence. The rest of it is in its entry, unseen."""

    token: str
    total: int
    # By an ambush, which costs the defence a die.
    hampered: bool = False
    entry: int = 0
    since: int = 0


class Handling(Value, frozen=True):
    """How one weapon is used, where that isn't the usual way."""

    weapon: str
    # The trait that attacks with it.
    skill: str = ""
    # Its blows in one attack.
    times: int = 1


class Who(Value, frozen=True):
    """A character as an entry names it."""

    id: int
    name: str
    run_by_gm: bool = False
    hidden: bool = False


class Sheet(Value, frozen=True):
    id: int
    name: str
    kind: Kind = "player"
    owner: int | None = None
    group: str = ""
    hidden: bool = False
    away: bool = False
    auto_assess: bool = False
    # Base values, in the order of ATTRIBUTES. Penalties are derived, never written here.
    attributes: tuple[int, ...] = (3, 3, 3, 3, 3, 3)
    skills: tuple[tuple[str, int], ...] = ()
    weapons: Weapons = ()
    martial: int = 0
    injury: int = 0
    # A minor character keeps no Injury, only this.
    hurt: bool = False
    # The cause of a death that no number on the sheet explains.
    slain_by: str = ""
    body: int = 30
    body_now: int = 30
    stamina: int = 10
    stamina_now: int = 10
    helm: int = 0
    # Only those with something to record.
    limbs: tuple[Limb, ...] = ()
    conditions: tuple[str, ...] = ()
    waiting: tuple[Landed, ...] = ()
    handling: tuple[Handling, ...] = ()
    # The weapon in hand, and the trait that it defends with. Empty is the usual one.
    wield: str = ""
    defence: str = ""
    incoming: tuple[Incoming, ...] = ()

    @property
    def unsettled(self) -> tuple[Landed | Incoming, ...]:
        """All that waits for its player, in the order that they are asked."""
        return (*self.waiting, *self.incoming)

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.kind != "player", self.hidden)

    def skill(self, name: str) -> int | None:
        key = fold(name)
        return next((dice for known, dice in self.skills if fold(known) == key), None)

    def limb(self, location: Location) -> Limb:
        for limb in self.limbs:
            if limb.location == location:
                return limb
        return Limb(location)

    def with_limb(self, new: Limb) -> "Sheet":
        limbs = (new if name == new.location else self.limb(name) for name in LIMBS)
        return replace(self, limbs=tuple(x for x in limbs if x.damage or x.state != "sound"))
