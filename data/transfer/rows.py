"""Rows of a file as characters, refused by row and column."""

from typing import Any, get_args

from data.transfer import cells
from data.transfer.cells import Row
from data.transfer.columns import COLUMNS, READERS, Reading, read_wound
from data.transfer.records import ATTRIBUTE_COLUMNS, Portable, Roster
from rules import limits, scores
from rules.errors import Refusal
from rules.house import DEFAULT_RULES, HouseRules
from rules.sheet import Sheet
from rules.state import State
from rules.text import fold, quote
from rules.value import replace


def read_rows(rows: list[Row], rules: HouseRules) -> Roster:
    if not rows:
        raise Refusal("There are no characters in that file.")
    limits.at_most(len(rows), limits.CHARACTERS, "characters in a campaign")
    characters: dict[tuple[str, bool], Portable] = {}
    headings = dict.fromkeys(heading for row in rows for heading in row.cells)
    columns = {heading: cells.column_of(heading) for heading in headings}
    used: set[str] = set()
    for row in rows:
        reading = Reading(rules, is_export="hurt" in map(columns.get, row.cells))
        character = _read_row(row, columns, reading, used)
        earlier = characters.setdefault(
            (fold(character.sheet.name), character.sheet.hidden), character
        )
        if earlier is not character:
            name = quote(character.sheet.name)
            raise Refusal(
                f"{row.place}, {row.noun} name: {name} is also at {earlier.place.lower()}."
            )
    return Roster(tuple(characters.values()), tuple(quote(h) for h in headings if h not in used))


def read_column(column: str, value: object, into: Sheet) -> Sheet:
    """As an export's."""
    return READERS[column](into, value, Reading(DEFAULT_RULES, is_export=True))


def _read_row(row: Row, columns: dict[str, str], reading: Reading, used: set[str]) -> Portable:
    """Adds the headings that it knows to `used`."""
    values: dict[str, Any] = {}
    named: dict[str, Any] = {}
    for heading, value in row.cells.items():
        attribute, column = reading.attribute_under(columns[heading]), columns[heading]
        if not (
            attribute
            or (column in COLUMNS and (reading.is_export or column not in ATTRIBUTE_COLUMNS))
        ):
            continue
        used.add(heading)
        into, key = (named, attribute) if attribute else (values, column)
        if not cells.is_blank(value):
            if key in into:
                raise Refusal(f"{row.place}, {row.noun} {column}: it is there twice. Keep one.")
            into[key] = value
    blank = Sheet(0, "") if reading.is_export else scores.blank(reading.rules.system)
    read, column = (
        Portable(blank, place=row.place, given=frozenset([*values, *map(fold, named)])),
        "name",
    )
    try:
        if "name" not in values:
            raise Refusal("Every character needs a name.")
        for name, value in named.items():
            column = fold(name)
            read = _with_column(read, "attributes", {name: value}, reading)
        for column in (column for column in COLUMNS if column in values):
            read = _with_column(read, column, values[column], reading)
    except Refusal as cause:
        raise Refusal(f"{row.place}, {row.noun} {column}: {cause}") from None
    return read


def _with_column(read: Portable, column: str, value: Any, reading: Reading) -> Portable:
    if column in READERS:
        return replace(read, sheet=READERS[column](read.sheet, value, reading))
    if column == "wounds":
        wounds = cells.items(value, limits.FILE_WOUNDS, "wounds on a sheet")
        return replace(read, wounds=tuple(read_wound(wound, reading) for wound in wounds))
    if column == "owner":
        return replace(read, user=cells.user(value))
    return replace(read, state=cells.word(value, get_args(State))) if column == "state" else read
