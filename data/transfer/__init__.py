"""Characters to and from files. Both formats pass through one flat record."""

from data.transfer import csv_file, json_file
from data.transfer.cells import Row
from data.transfer.decoding import to_text
from data.transfer.records import Portable, Roster, read_rows
from rules.errors import Refusal


def read_file(name: str, content: bytes) -> Roster:
    """Goes by what is in the file. The name only settles a CSV that starts with a bracket."""
    text = to_text(content)
    rows: list[Row] | None = None
    if text.lstrip()[:1] in ("{", "["):
        try:
            rows = json_file.read(text)
        except Refusal:
            if not name.lower().endswith((".csv", ".tsv")):
                raise
    return read_rows(csv_file.read(text) if rows is None else rows)


def write_file(characters: list[Portable], kind: str) -> bytes:
    return (csv_file.write if kind == "csv" else json_file.write)(characters)
