"""A character as a flat record of columns, and back."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from data.transfer import cells
from data.transfer.cells import Row
from rules import editing, kit, limits, overruling
from rules.arms import with_handling
from rules.editing import Fields
from rules.errors import Refusal
from rules.overruling import Ruling
from rules.sheet import (
    ATTRIBUTES,
    LIMBS,
    Cause,
    Kind,
    Landed,
    LimbName,
    LimbState,
    Location,
    Sheet,
    Wound,
)
from rules.state import State
from rules.text import fold, quote, read_character_name, read_name
from rules.value import Value, replace

ATTRIBUTE_COLUMNS = tuple(name.lower() for name in ATTRIBUTES)


class Portable(Value, frozen=True):
    """A sheet outside any campaign. Its ids mean nothing, and `user` stands for its owner."""

    sheet: Sheet
    wounds: tuple[Wound, ...] = ()
    user: int | None = None
    state: State | None = None
    cause_of_death: str = ""
    # When read from a file: where it was, and which columns had a value.
    place: str = ""
    given: frozenset[str] = frozenset()


class Roster(Value, frozen=True):
    characters: tuple[Portable, ...]
    unused: tuple[str, ...]


def to_record(character: Portable) -> dict[str, Any]:
    sheet = character.sheet
    plain = ("martial", "injury", "body", "body_now", "stamina", "stamina_now", "helm")
    return {
        "name": sheet.name,
        "kind": sheet.kind,
        "state": character.state,
        **dict(zip(ATTRIBUTE_COLUMNS, sheet.attributes, strict=True)),
        "skills": dict(sheet.skills),
        "weapons": dict(sheet.weapons),
        **{column: getattr(sheet, column) for column in plain},
        **{
            f"{at}_{part}": getattr(sheet.limb(at), part)
            for at in LIMBS
            for part in ("damage", "state")
        },
        "wounds": [
            _blow_record(wound) | ({} if wound.body is None else {"body": wound.body})
            for wound in character.wounds
        ],
        "conditions": list(sheet.conditions),
        "hidden": sheet.hidden,
        "auto_assess": sheet.auto_assess,
        "away": sheet.away,
        "owner": str(character.user) if character.user else None,
        "group": sheet.group,
        "waiting": [
            _blow_record(blow) | {"d100": blow.d100, "silent": blow.silent}
            for blow in sheet.waiting
        ],
        "hurt": sheet.hurt,
        "slain_by": sheet.slain_by,
        "cause_of_death": character.cause_of_death,
        "handling": {
            one.weapon: {"skill": one.skill, "times": one.times} for one in sheet.handling
        },
        "wield": sheet.wield,
        "defence": sheet.defence,
    }


def read_rows(rows: list[Row]) -> Roster:
    if not rows:
        raise Refusal("There are no characters in that file.")
    limits.at_most(len(rows), limits.CHARACTERS, "characters in a campaign")
    characters: dict[tuple[str, bool], Portable] = {}
    for row in rows:
        character = _read_row(row)
        earlier = characters.setdefault(
            (fold(character.sheet.name), character.sheet.hidden), character
        )
        if earlier is not character:
            name = quote(character.sheet.name)
            raise Refusal(
                f"{row.place}, {row.noun} name: {name} is also at {earlier.place.lower()}."
            )
    headings = dict.fromkeys(heading for row in rows for heading in row.cells)
    unused = [quote(heading) for heading in headings if cells.column_of(heading) not in COLUMNS]
    return Roster(tuple(characters.values()), tuple(unused))


def read_column(column: str, value: object, into: Sheet) -> Sheet:
    return _READERS[column](into, value)


def _read_row(row: Row) -> Portable:
    values: dict[str, Any] = {}
    for heading, value in row.cells.items():
        column = cells.column_of(heading)
        if column in COLUMNS and not cells.is_blank(value):
            if column in values:
                raise Refusal(f"{row.place}, {row.noun} {column}: it is there twice. Keep one.")
            values[column] = value
    read, column = Portable(Sheet(0, ""), place=row.place, given=frozenset(values)), "name"
    try:
        if "name" not in values:
            raise Refusal("Every character needs a name.")
        for column in (column for column in COLUMNS if column in values):
            read = _with_column(read, column, values[column])
    except Refusal as cause:
        raise Refusal(f"{row.place}, {row.noun} {column}: {cause}") from None
    return read


def _with_column(read: Portable, column: str, value: Any) -> Portable:
    if column in _READERS:
        return replace(read, sheet=read_column(column, value, read.sheet))
    if column == "wounds":
        wounds = cells.items(value, limits.FILE_WOUNDS, "wounds on a sheet")
        return replace(read, wounds=tuple(map(_read_wound, wounds)))
    if column == "owner":
        return replace(read, user=cells.user(value))
    return replace(read, state=cells.word(value, get_args(State))) if column == "state" else read


def _blow_record(blow: Wound | Landed) -> dict[str, Any]:
    return {field: getattr(blow, field) for field in ("amount", "location", "critical", "cause")}


def _read_blow(item: object) -> tuple[int, Cause, Location | None, bool]:
    if not isinstance(item, dict) or "amount" not in item:
        raise Refusal("Each blow needs an amount, as an export writes it.")
    location = item.get("location")
    return (
        limits.within("An amount", cells.number(item["amount"]), 1, limits.AMOUNT),
        cells.word(item.get("cause") or "weapon", get_args(Cause)),
        cells.word(location, get_args(Location)) if location else None,
        cells.flag(item.get("critical") or False),
    )


def _read_wound(item: Any) -> Wound:
    blow, cost = _read_blow(item), item.get("body")
    return Wound(0, *blow, None if cost is None else _total(cost))


def _waiting(sheet: Sheet, value: object) -> Sheet:
    blows = []
    for item in cells.items(value, limits.WAITING, "waiting blows"):
        amount, cause, location, critical = _read_blow(item)
        if location is None:
            raise Refusal("A waiting blow needs a location.")
        d100 = item.get("d100")
        d100 = None if d100 is None else limits.within("A d100", cells.number(d100), 1, 100)
        blows.append(
            Landed(
                "",
                amount,
                location,
                cause,
                critical,
                d100,
                silent=cells.flag(item.get("silent") or False),
            )
        )
    return replace(sheet, waiting=tuple(blows))


def _named_values(value: object, most: int, things: str) -> dict[Any, Any] | None:
    """None if it is plain words."""
    value = cells.nested(value)
    if value == []:
        return {}
    if not isinstance(value, dict):
        return None
    limits.at_most(len(value), most, things)
    if len({fold(name) for name in value}) < len(value):
        raise Refusal("One of the names is there twice.")
    return value


def _skills(sheet: Sheet, value: object) -> Sheet:
    named = _named_values(value, limits.SKILLS, "skills on a sheet")
    skills = kit.read_skills(cells.text(value)) if named is None else list(named.items())
    return kit.with_skills(sheet, [(n, d) for n, v in skills if (d := cells.number(v, dice=True))])


def _weapons(sheet: Sheet, value: object) -> Sheet:
    named = _named_values(value, limits.WEAPONS, "weapons")
    if named is None:
        return replace(sheet, weapons=kit.read_weapons(cells.text(value)))
    damages = {name: cells.text(damage).removesuffix(".0") for name, damage in named.items()}
    return replace(sheet, weapons=kit.with_weapons((), list(damages.items())))


def _handling(sheet: Sheet, value: object) -> Sheet:
    named = _named_values(value, limits.WEAPONS, "weapons")
    if named is None or not all(isinstance(how, dict) for how in named.values()):
        raise Refusal('This should be like {"Bow": {"skill": "Archery", "times": 2}}.')
    for name, how in named.items():
        if fold(name) not in map(fold, dict(sheet.weapons)):
            raise Refusal(f"{quote(name)} isn't among its weapons.")
        skill = cells.text(how["skill"]) if how.get("skill") else None
        times = cells.number(how.get("times", 1))
        sheet = replace(
            sheet, handling=with_handling(sheet.handling, sheet.weapons, name, skill, times)
        )
    return sheet


def _conditions(sheet: Sheet, value: object) -> Sheet:
    value = cells.nested(value)
    value = (
        [part for part in re.split("[;\n]", value) if part.strip()]
        if isinstance(value, str)
        else value
    )
    for condition in cells.items(value, limits.CONDITIONS, "conditions on a sheet"):
        sheet = overruling.with_condition(sheet, cells.text(condition))
    return sheet


def _attribute(position: int, sheet: Sheet, value: object) -> Sheet:
    dice = limits.within("An attribute", cells.number(value, dice=True), 1, limits.TRAIT_DICE)
    return replace(
        sheet, attributes=(*sheet.attributes[:position], dice, *sheet.attributes[position + 1 :])
    )


def _limb_damage(limb: LimbName, sheet: Sheet, value: object) -> Sheet:
    return sheet.with_limb(replace(sheet.limb(limb), damage=_total(value)))


def _limb_state(limb: LimbName, sheet: Sheet, value: object) -> Sheet:
    return sheet.with_limb(replace(sheet.limb(limb), state=cells.word(value, get_args(LimbState))))


def _total(value: object) -> int:
    return limits.within("It", cells.number(value), 0, limits.TOTAL)


def _name(value: object) -> str:
    return read_name(cells.text(value))


_Reader = Callable[[Sheet, Any], Sheet]


def _as_is(field: str, read: Callable[[Any], object]) -> _Reader:
    return lambda sheet, value: replace(sheet, **{field: read(value)})


def _as_edited(field: str, *, dice: bool = False) -> _Reader:
    return lambda sheet, v: editing.write(
        sheet, replace(Fields(), **{field: cells.number(v, dice=dice)})
    )


def _as_ruled(field: str) -> _Reader:
    return lambda sheet, v: overruling.overrule(
        sheet, replace(Ruling(), **{field: cells.number(v)})
    )


# In the order that they are read: a maximum comes before what is left of it.
_READERS: dict[str, _Reader] = {
    "name": _as_is("name", lambda value: read_character_name(cells.text(value))),
    "kind": _as_is("kind", lambda value: cells.word(value, get_args(Kind))),
    **{column: partial(_attribute, n) for n, column in enumerate(ATTRIBUTE_COLUMNS)},
    "skills": _skills,
    "weapons": _weapons,
    "martial": _as_edited("martial", dice=True),
    "injury": _as_is("injury", _total),
    **{column: _as_edited(column) for column in ("body", "stamina", "helm")},
    **{column: _as_ruled(column) for column in ("body_now", "stamina_now")},
    **{f"{limb}_damage": partial(_limb_damage, limb) for limb in LIMBS},
    **{f"{limb}_state": partial(_limb_state, limb) for limb in LIMBS},
    "conditions": _conditions,
    **{column: _as_is(column, cells.flag) for column in ("hidden", "auto_assess", "away", "hurt")},
    **{column: _as_is(column, _name) for column in ("group", "slain_by", "wield", "defence")},
    "handling": _handling,
    "waiting": _waiting,
}
COLUMNS = dict.fromkeys((*_READERS, "wounds", "owner", "state", "cause_of_death"))
