"""Characters, as one audience may know them."""

from rules.house import HouseRules
from rules.sheet import Location, Sheet
from rules.standing import Standing
from rules.value import Value
from rules.wounds import Mending


class Profile(Value, frozen=True):
    standing: Standing
    user: int | None = None
    sheet: Sheet | None = None
    wounds: tuple[Mending, ...] = ()
    # The Body still lost to each location that isn't a limb. Limbs keep totals of their own.
    struck: tuple[tuple[Location, int], ...] = ()


class Status(Value, frozen=True):
    profile: Profile
    rules: HouseRules
    private: bool
