"""How a file's columns were taken, and the menus and the form that change that."""

from typing import Any

from discord.ui import DynamicItem

from cogs.render.controls import menus
from cogs.render.controls.forms import Form
from cogs.render.style import clip, plain
from data.reports.imports import Layout, Taken
from data.reports.panels import MENU_OPTIONS
from rules.sheet import spoken
from rules.text import fold, listed, quote, tidy

_UNUSED = "-"
_MENUS = 3
_FAULTS_SHOWN = 3


def lines(layout: Layout) -> list[str]:
    used = [c for c in layout.columns if c.target]
    shown = [
        f"{_heading(c)} → **{plain(_label(c.target))}**" if _is_news(c) else _heading(c)
        for c in used
    ]
    unused = [plain(quote(c.heading)) for c in layout.columns if not c.target]
    faults = [f"⚠️ {_heading(c)} doesn't fit. {plain(c.fault)}" for c in layout.columns if c.fault]
    return [
        " · ".join(shown),
        *([f"Not used: {listed(unused)}"] if unused else []),
        *faults[:_FAULTS_SHOWN],
    ]


def controls(token: str, layout: Layout) -> list[DynamicItem[Any]]:
    options = [
        menus.option(
            tidy(c.heading) or "(blank)",
            place,
            " · ".join(filter(None, [_label(c.target), c.sample])),
        )
        for place, c in enumerate(layout.columns)
    ]
    starts = range(0, min(len(options), _MENUS * MENU_OPTIONS), MENU_OPTIONS)
    found: list[DynamicItem[Any]] = [
        menus.Column(token, part).offering(options[start : start + MENU_OPTIONS])
        for part, start in enumerate(starts)
    ]
    if layout.role is not None:
        roles = [
            menus.option(f"{r.capitalize()} characters", r, chosen=r == layout.role)
            for r in layout.roles
        ]
        found.append(menus.ImportAs(token).offering(roles))
    return found


class ColumnForm(Form):
    def __init__(self, token: str, place: str, column: Taken, targets: tuple[str, ...]) -> None:
        super().__init__(f"The column {quote(column.heading)}", f"column:{token}:{place}")
        labels = {_UNUSED: _label("")} | {target: _label(target) for target in targets}
        label = f"What is {quote(column.sample)}?" if column.sample else "What does it hold?"
        self.add_choice("target", label, column.target or _UNUSED, labels)

    @staticmethod
    def read(answers: dict[str, str]) -> str:
        target = answers.get("target", _UNUSED)
        return "" if target == _UNUSED else target


def _heading(column: Taken) -> str:
    return plain(clip(tidy(column.heading), 30))


def _label(target: str) -> str:
    return target[1:] if target.startswith("@") else spoken(target).capitalize() or "Not used"


def _is_news(column: Taken) -> bool:
    return fold(spoken(column.heading)) != fold(_label(column.target))
