"""Characters, as one audience may know them."""

from rules.house import HouseRules
from rules.sheet import Location, Sheet, Wound
from rules.standing import Standing
from rules.value import Value


class Profile(Value, frozen=True):
    standing: Standing
    user: int | None = None
    sheet: Sheet | None = None
    wounds: tuple[Wound, ...] = ()

    @property
    def struck(self) -> dict[Location, int]:
        """Damage to the head and the chest. Limbs keep totals of their own."""
        places: tuple[Location, ...] = ("head", "chest")
        totals = {at: sum(w.amount for w in self.wounds if w.location == at) for at in places}
        return {at: total for at, total in totals.items() if total}


class Status(Value, frozen=True):
    profile: Profile
    rules: HouseRules
    private: bool
