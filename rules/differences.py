"""What changed on a sheet, in words."""

from rules.sheet import ATTRIBUTES, LIMBS, Sheet, spoken
from rules.text import signed


def particulars(sheet: Sheet) -> tuple[str, ...]:
    """What sets a new sheet apart from a blank one."""
    blank = _facts(Sheet(0, sheet.name, sheet.kind, auto_assess=sheet.kind != "player"))
    return tuple(
        f"{label} {value}" for label, value in _facts(sheet).items() if value != blank.get(label)
    )


def differences(before: Sheet, after: Sheet) -> tuple[str, ...]:
    return changed_facts(_facts(before), _facts(after))


def changed_facts(old: dict[str, str], new: dict[str, str]) -> tuple[str, ...]:
    return tuple(
        f"{label}: {old.get(label, 'none')} → {new.get(label, 'none')}"
        for label in old | new
        if old.get(label) != new.get(label)
    )


def _facts(sheet: Sheet) -> dict[str, str]:
    facts: dict[str, str | int] = {
        "Name": sheet.name,
        "Kind": sheet.kind,
        **dict(zip(ATTRIBUTES, sheet.attributes, strict=True)),
        **{f"{name} skill": dice for name, dice in sheet.skills},
        **{f"{name} damage": damage for name, damage in sheet.weapons},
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
