"""What changed on a sheet."""

from collections.abc import Iterable

from rules.sheet import ATTRIBUTES, LIMBS, Handling, Sheet, spoken
from rules.text import signed
from rules.value import Value


class Difference(Value, frozen=True):
    """One line of a sheet, with its values as the sheet prints them."""

    what: str
    # None on a new sheet.
    before: str | None
    after: str

    def __str__(self) -> str:
        if self.before is None:
            return f"{self.what} {self.after}"
        return f"{self.what}: {self.before} → {self.after}"


def compare(before: Sheet | None, after: Sheet) -> tuple[Difference, ...]:
    """With no earlier sheet, what sets this one apart from a blank one."""
    if before:
        return compare_facts(_facts(before), _facts(after))
    blank = _facts(Sheet(0, after.name, after.kind, auto_assess=after.kind != "player"))
    facts = _facts(after).items()
    return tuple(Difference(what, None, value) for what, value in facts if value != blank.get(what))


def compare_facts(old: dict[str, str], new: dict[str, str]) -> tuple[Difference, ...]:
    return tuple(
        Difference(what, old.get(what, "none"), new.get(what, "none"))
        for what in old | new
        if old.get(what) != new.get(what)
    )


def particulars(sheet: Sheet) -> tuple[str, ...]:
    return tuple(map(str, compare(None, sheet)))


def differences(before: Sheet, after: Sheet) -> tuple[str, ...]:
    return tuple(map(str, compare(before, after)))


def changed_facts(old: dict[str, str], new: dict[str, str]) -> tuple[str, ...]:
    return tuple(map(str, compare_facts(old, new)))


def handling_facts(handling: Iterable[Handling]) -> dict[str, str]:
    return {
        f"{one.weapon} attack": ", ".join(
            filter(None, [one.skill, f"{one.times} blows" if one.times > 1 else ""])
        )
        for one in handling
    }


def _facts(sheet: Sheet) -> dict[str, str]:
    facts: dict[str, str | int] = {
        "Name": sheet.name,
        "Kind": sheet.kind,
        **dict(zip(ATTRIBUTES, sheet.attributes, strict=True)),
        **{f"{name} skill": dice for name, dice in sheet.skills},
        **{f"{name} damage": damage for name, damage in sheet.weapons},
        **handling_facts(sheet.handling),
        "In hand": sheet.wield or (sheet.weapons[0][0] if sheet.weapons else "Fists"),
        "Defence": sheet.defence or "usual",
        "Martial": sheet.martial,
        "Injury": ("hurt" if sheet.hurt else "unhurt") if sheet.kind == "minor" else sheet.injury,
        "Body": f"{signed(sheet.body_now)}/{sheet.body}",
        "Stamina": f"{sheet.stamina_now}/{sheet.stamina}",
        "Helm": sheet.helm,
        **{spoken(name).capitalize(): sheet.limb(name).state for name in LIMBS},
        "Conditions": ", ".join(sheet.conditions) or "none",
        "Auto-assess": "on" if sheet.auto_assess else "off",
        "Away": "yes" if sheet.away else "no",
    }
    return {label: str(value) for label, value in facts.items()}
