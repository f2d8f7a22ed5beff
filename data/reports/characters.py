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

    @property
    def struck(self) -> dict[Location, int]:
        """The Body still lost to the head and the chest. Limbs keep totals of their own."""
        places: tuple[Location, ...] = ("head", "chest")
        totals = {at: sum(m.body for m in self.wounds if m.wound.location == at) for at in places}
        return {at: total for at, total in totals.items() if total}


class Status(Value, frozen=True):
    profile: Profile
    rules: HouseRules
    private: bool
