"""Rolls in words: the total, how the input was read, and the dice."""

import re

from cogs.render.style import clip, name_of, plain
from rules.dice.roller import Roll
from rules.events import Check
from rules.text import signed

_VERDICTS = {"won": "beats", "tied": "ties with", "lost": "loses to"}


def line(label: str, roll: Roll) -> str:
    how = reading(roll, label)
    return f"{plain(label)} **{signed(roll.total)}**" + (f" · {how}" if how else "")


def reading(roll: Roll, label: str = "") -> str:
    named = "" if roll.reading == label else plain(clip(roll.reading, 80))
    if roll.source == "points":
        return named or "points"
    if roll.source != "rolled":
        return f"{named}, {roll.source}" if named else roll.source
    notation = (
        "no dice" if re.fullmatch("0d[0-9]+(>=.*)?", roll.notation) else clip(roll.notation, 80)
    )
    parts = [f"{named} ({notation})" if named else notation, faces(roll)]
    if roll.flag:
        parts.append(f"**{roll.flag}!**")
    return " ".join(filter(None, parts))


def faces(roll: Roll) -> str:
    if not roll.faces:
        return ""
    shown = " ".join([str(face) if face > 0 else f"({-face})" for face in roll.faces])
    rest = roll.dice - len(roll.faces)
    return f"`{shown} … {rest} more`" if rest else f"`{shown}`"


def check_sentence(check: Check) -> str:
    total = f" {signed(check.roll.total)}" if check.roll else ""
    if not check.verdict:
        return f"{name_of(check.who)} rolls{total}" if check.who else f"Rolled{total}"
    against = signed(check.against.total) if check.against else "the opposition"
    subject = name_of(check.who) if check.who else total.strip() or "The roll"
    return (
        f"{subject} {_VERDICTS[check.verdict]} {name_of(check.rival) if check.rival else against}"
    )


def check_lines(check: Check) -> list[str]:
    if not check.verdict:
        return [reading(check.roll)] if check.roll and reading(check.roll) else []
    sides = (("Roll", check.roll), ("Against", check.against))
    tie = ["→ A tie fails: a roll has to beat the other."] if check.verdict == "tied" else []
    return [line(label, roll) for label, roll in sides if roll] + tie
