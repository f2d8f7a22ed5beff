"""How a character stands. All of it is derived from the sheet and the rules in force."""

from typing import Literal, TypeAlias

from rules import injury
from rules.house import HouseRules
from rules.injury import Band
from rules.sheet import ATTRIBUTES, Sheet, Who
from rules.value import Value

State: TypeAlias = Literal["unhurt", "hurt", "unconscious", "dead"]


class Track(Value, frozen=True):
    injury: int
    band: Band
    penalty: int
    death_at: int
    attributes: tuple[int, ...]


class Standing(Value, frozen=True):
    who: Who
    state: State
    # What the state and the band were before the action that this standing follows.
    was: State
    band_was: Band | None = None
    death: str = ""
    track: Track | None = None
    conditions: tuple[str, ...] = ()
    away: bool = False


def cause_of_death(sheet: Sheet, rules: HouseRules) -> str:
    """Empty for the living."""
    if sheet.slain_by:
        return sheet.slain_by
    if injury.keeps_injury(sheet, rules) and sheet.injury >= injury.death_at(sheet, rules):
        return f"{ATTRIBUTES[sheet.attributes.index(min(sheet.attributes))]} fell to 0"
    return ""


def is_dead(sheet: Sheet, rules: HouseRules) -> bool:
    return bool(cause_of_death(sheet, rules))


def state(sheet: Sheet, rules: HouseRules) -> State:
    if is_dead(sheet, rules):
        return "dead"
    if rules.uses_injury and (sheet.hurt if sheet.kind == "minor" else sheet.injury):
        return "hurt"
    return "unhurt"


def is_helpless(sheet: Sheet, rules: HouseRules) -> bool:
    return state(sheet, rules) in ("dead", "unconscious")


def standing(sheet: Sheet, rules: HouseRules, before: Sheet | None = None) -> Standing:
    now = state(sheet, rules)
    track = _track(sheet, rules) if injury.keeps_injury(sheet, rules) else None
    return Standing(
        who=sheet.who,
        state=now,
        was=state(before, rules) if before else now,
        band_was=injury.band(before.injury, rules) if before and track else None,
        death=cause_of_death(sheet, rules) if now == "dead" else "",
        track=track,
        conditions=sheet.conditions,
        away=sheet.away,
    )


def _track(sheet: Sheet, rules: HouseRules) -> Track:
    return Track(
        sheet.injury,
        injury.band(sheet.injury, rules),
        injury.penalty(sheet, rules),
        injury.death_at(sheet, rules),
        injury.attributes_now(sheet, rules),
    )
