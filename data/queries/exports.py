"""The characters that a caller may take away."""

from data.context import Table
from data.transfer.records import Portable
from data.visibility import lookup
from data.visibility.permissions import require_control
from rules.errors import Refusal
from rules.sheet import Sheet
from rules.state import cause_of_death, state


def exportable(table: Table, typed: str | None) -> list[Portable]:
    if typed is not None:
        sheets = lookup.several(table, typed)
    else:
        sheets = lookup.known(table) if table.is_gm else lookup.owned(table)
    for sheet in sheets:
        require_control(table, sheet, "export them")
    if not sheets:
        raise Refusal("You have no characters to export.")
    return portable(table, sheets)


def portable(table: Table, sheets: list[Sheet]) -> list[Portable]:
    return [
        Portable(
            sheet,
            tuple(table.wounds(sheet.id).values()),
            table.user_of(sheet.owner),
            state(sheet, table.rules),
            cause_of_death(sheet, table.rules),
        )
        for sheet in sheets
    ]
