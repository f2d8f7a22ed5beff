"""Writing on a sheet, within what is legal."""

from rules import limits
from rules.arms import USUAL
from rules.body import is_out
from rules.errors import Refusal
from rules.kit import read_skills, with_skills
from rules.sheet import ATTRIBUTES, Kind, Sheet
from rules.text import fold, read_character_name
from rules.value import Value, replace
from rules.vocabulary import own_trait


class Fields(Value, frozen=True):
    """What to write. None leaves a field as it is."""

    name: str | None = None
    attributes: tuple[int | None, ...] = (None,) * 6
    skills: str | None = None
    martial: int | None = None
    body: int | None = None
    stamina: int | None = None
    helm: int | None = None
    kind: Kind | None = None
    auto_assess: bool | None = None
    away: bool | None = None
    defence: str | None = None


def write(sheet: Sheet, fields: Fields) -> Sheet:
    attributes = tuple(
        old if new is None else limits.within(name, new, 1, limits.TRAIT_DICE)
        for name, old, new in zip(ATTRIBUTES, sheet.attributes, fields.attributes, strict=True)
    )
    sheet = replace(sheet, attributes=attributes)
    if fields.name is not None:
        sheet = replace(sheet, name=read_character_name(fields.name))
    if fields.skills is not None:
        sheet = with_skills(sheet, read_skills(fields.skills))
    if fields.martial is not None:
        martial = limits.within("Martial", fields.martial, 0, limits.MARTIAL_DICE)
        sheet = replace(sheet, martial=martial)
    if fields.body is not None:
        # Damage already taken stays taken.
        body = limits.within("Body", fields.body, 1, limits.SCORE)
        sheet = replace(sheet, body=body, body_now=sheet.body_now + body - sheet.body)
    if fields.stamina is not None:
        sheet = _with_stamina(sheet, limits.within("Stamina", fields.stamina, 0, limits.SCORE))
    if fields.helm is not None:
        sheet = replace(sheet, helm=limits.within("A helm", fields.helm, 0, limits.SCORE))
    if fields.kind is not None and fields.kind != sheet.kind:
        sheet = _as_kind(sheet, fields.kind)
    return _with_habits(sheet, fields)


def _with_habits(sheet: Sheet, fields: Fields) -> Sheet:
    if fields.defence is not None:
        usual = fold(fields.defence) == USUAL
        sheet = replace(sheet, defence="" if usual else own_trait(sheet, fields.defence))
    if fields.auto_assess is not None:
        sheet = replace(sheet, auto_assess=fields.auto_assess)
    return sheet if fields.away is None else replace(sheet, away=fields.away)


def _with_stamina(sheet: Sheet, stamina: int) -> Sheet:
    """A new maximum neither knocks a character out nor wakes one."""
    left = 0 if is_out(sheet) else min(stamina, max(1, sheet.stamina_now + stamina - sheet.stamina))
    return replace(sheet, stamina=stamina, stamina_now=left)


def _as_kind(sheet: Sheet, kind: Kind) -> Sheet:
    if kind != "player":
        return replace(sheet, kind=kind, owner=None, auto_assess=True)
    if sheet.hidden:
        raise Refusal("A player character can't be hidden. Reveal it first.")
    return replace(sheet, kind=kind, group="", auto_assess=False)
