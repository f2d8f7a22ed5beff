"""The CSV format, as spreadsheets really save it."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import Any

from data.transfer.cells import Row, column_of
from data.transfer.columns import COLUMNS
from data.transfer.records import Portable, to_record
from data.transfer.rows import read_column
from rules import limits
from rules.armour import described
from rules.errors import Refusal
from rules.sheet import Sheet
from rules.text import quote

_DELIMITERS = ",;\t|"
_ROWS_BEFORE_HEADER = 30
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*[\r\n]', re.IGNORECASE)
# A spreadsheet would run these as formulas. The apostrophe that stops it needs escaping too.
_RISKY = tuple("=+-@'\t\r")

csv.field_size_limit(limits.FILE_BYTES)


def write(characters: list[Portable]) -> bytes:
    file = StringIO()
    writer = csv.DictWriter(file, to_record(Portable(Sheet(0, ""))))
    writer.writeheader()
    for character in characters:
        record = to_record(character)
        # As a mention, since a spreadsheet would round so long a number.
        record["owner"] = character.user and f"<@{character.user}>"
        writer.writerow({key: _cell(key, value, character.sheet) for key, value in record.items()})
    # The mark tells Excel that it is UTF-8.
    return file.getvalue().encode("utf-8-sig")


def read(text: str) -> list[Row]:
    declared = _SEP_LINE.match(text)
    # A title can look like a header, so the row that names the most columns wins.
    candidates = (
        (score, -number, delimiter)
        for delimiter in (declared[1] if declared else _DELIMITERS)
        for score, number in _headers(text, delimiter)
    )
    best = max(candidates, key=lambda candidate: candidate[:2], default=None)
    if best is None:
        raise Refusal("I can't find the header row. It needs a column called name.")
    rows = (row for row in _rows(text, best[2], strict=True) if row[0] >= -best[1])
    number, header = next(rows)
    limits.at_most(len(header), limits.FILE_COLUMNS, "columns")
    columns = [column for column in map(column_of, header) if column in COLUMNS]
    if twice := [column for column in columns if columns.count(column) > 1]:
        raise Refusal(f"Row {number}, column {twice[0]}: the header has it twice. Keep one.")
    # Lists that were pasted together repeat their header.
    body = ((number, row) for number, row in rows if row != header)
    return [_row(number, header, row) for number, row in islice(body, limits.CHARACTERS + 1)]


def _headers(text: str, delimiter: str) -> Iterator[tuple[int, int]]:
    with suppress(Refusal):
        for number, row in islice(
            _rows(text[:100_000], delimiter, strict=False), _ROWS_BEFORE_HEADER
        ):
            columns = {column_of(cell[:100]) for cell in row[: limits.FILE_COLUMNS]}
            if "name" in columns:
                yield len(columns & COLUMNS.keys()), number


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Numbered as a spreadsheet would, without the empty ones or their empty ends."""
    number = 0
    try:
        reader = csv.reader(
            StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
        )
        for number, row in enumerate(reader, 1):
            while row and not row[-1].strip():
                row.pop()
            if row:
                yield number, row
    except (csv.Error, ValueError):
        raise Refusal(f"Row {number + 1}: a quotation mark is stray or never closed.") from None


def _row(number: int, header: list[str], row: list[str]) -> Row:
    if len(row) > len(header):
        raise Refusal(
            f"Row {number}, column {len(row)}: {quote(row[-1])} has no heading. "
            "If a cell has a comma in it, put the cell in quotation marks."
        )
    values = (cell[1:] if cell[:1] == "'" and cell[1:].startswith(_RISKY) else cell for cell in row)
    cells: dict[str, Any] = dict.fromkeys(filter(str.strip, header))
    for position, (heading, value) in enumerate(zip(header, values, strict=False), 1):
        if heading.strip() or value.strip():
            cells[heading if heading.strip() else f"column {position}"] = value
    return Row(f"Row {number}", cells)


def _cell(column: str, value: Any, sheet: Sheet) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict | list):
        value = _in_words(column, value, sheet) or (
            json.dumps(value, ensure_ascii=False) if value else ""
        )
    return f"'{value}" if isinstance(value, str) and value.startswith(_RISKY) else value


def _in_words(column: str, value: Any, sheet: Sheet) -> str:
    """As a person would type it, where that reads back the same. Otherwise empty."""
    if not value or column not in ("skills", "weapons", "conditions", "attributes", "armour"):
        return ""
    if column == "armour":
        value = described(sheet.armour)
    pairs = [f"{name}: {dice}" for name, dice in value.items()] if isinstance(value, dict) else []
    words = ", ".join(pairs) or "; ".join(value)
    with suppress(Refusal):
        blank = Sheet(0, "", plan=sheet.plan)
        if (
            to_record(Portable(read_column(column, words, blank)))[column]
            == to_record(Portable(sheet))[column]
        ):
            return words
    return ""
