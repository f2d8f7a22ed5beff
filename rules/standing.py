"""How a character stands: a summary of the sheet under the rules in force, made to be shown."""

import zlib

from msgspec import json

from rules import assessment, body, defending, injury
from rules.body import Spend
from rules.house import HouseRules
from rules.injury import Band
from rules.sheet import Limb, Location, Sheet, Who
from rules.state import State, cause_of_death, is_repairable, state
from rules.value import Value


class Track(Value, frozen=True):
    injury: int
    band: Band
    penalty: int
    death_at: int
    attributes: tuple[int, ...]


class Vitals(Value, frozen=True):
    body_now: int
    body: int
    stamina_now: int
    stamina: int
    helm: int = 0
    limbs: tuple[Limb, ...] = ()
    # Whether etheric repair alone would bring a dead character back.
    repairable: bool = False


class Prospect(Value, frozen=True):
    """What one way of assessing a blow would leave."""

    spend: Spend
    body: int
    stamina: int
    state: State


class Choice(Value, frozen=True):
    token: str
    amount: int
    location: Location
    most: Spend
    recommended: Prospect
    whole: Prospect
    due_at: int = 0

    @property
    def fingerprint(self) -> str:
        """Buttons carry it, so that a press never means something other than what was shown."""
        return f"{zlib.crc32(json.encode((self.most, self.recommended, self.whole))):08x}"


class Threat(Value, frozen=True):
    """An attack to defend against."""

    token: str
    total: int
    # Each by name, with its dice.
    defences: tuple[tuple[str, str], ...]
    due_at: int = 0


class Standing(Value, frozen=True):
    who: Who
    state: State
    # What the state and the band were before the action that this standing follows.
    was: State
    band_was: Band | None = None
    death: str = ""
    track: Track | None = None
    vitals: Vitals | None = None
    conditions: tuple[str, ...] = ()
    away: bool = False
    waiting: int = 0
    choice: Choice | None = None
    # Only once no blow waits to be assessed. `waiting` counts both.
    threat: Threat | None = None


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
        vitals=_vitals(sheet, rules) if body.keeps_body(sheet, rules) else None,
        conditions=sheet.conditions,
        away=sheet.away,
        waiting=sum(not blow.silent for blow in sheet.waiting) + len(sheet.incoming),
        choice=next_choice(sheet, rules) if sheet.waiting else None,
        threat=_threat(sheet, rules) if sheet.incoming and not sheet.waiting else None,
    )


def _threat(sheet: Sheet, rules: HouseRules) -> Threat:
    first, pools = sheet.incoming[0], defending.defences(sheet, rules)
    offered = tuple((name, pool.notation) for name, pool in pools.items())
    return Threat(first.token, first.total, offered, assessment.due_at(first, rules))


def _track(sheet: Sheet, rules: HouseRules) -> Track:
    return Track(
        sheet.injury,
        injury.band(sheet.injury, rules),
        injury.penalty(sheet, rules),
        injury.death_at(sheet, rules),
        injury.attributes_now(sheet, rules),
    )


def _vitals(sheet: Sheet, rules: HouseRules) -> Vitals:
    return Vitals(
        *(sheet.body_now, sheet.body, sheet.stamina_now, sheet.stamina, sheet.helm, sheet.limbs),
        repairable=is_repairable(sheet, rules),
    )


def prospect(sheet: Sheet, spend: Spend, rules: HouseRules) -> Prospect:
    """Of the first blow that waits."""
    after = assessment.spent(sheet, sheet.waiting[0], spend, rules)
    return Prospect(spend, after.body_now, after.stamina_now, state(after, rules))


def next_choice(sheet: Sheet, rules: HouseRules) -> Choice:
    blow = sheet.waiting[0]
    return Choice(
        blow.token,
        blow.amount,
        blow.location,
        body.most_spend(sheet, blow.amount, blow.location, critical=blow.critical),
        prospect(sheet, assessment.recommended(sheet, blow, rules), rules),
        prospect(sheet, body.NOTHING, rules),
        assessment.due_at(blow, rules),
    )
