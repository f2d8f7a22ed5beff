"""The things that entries change, and where each is kept."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from data.codec import encode
from data.table import Table
from rules.house import HouseRules
from rules.sheet import Sheet, Weapons, Wound
from rules.text import fold
from rules.value import Value

Entity: TypeAlias = Literal["character", "wound", "rules", "armoury"]
TYPES: dict[Entity, Any] = {
    "character": Sheet,
    "wound": Wound,
    "rules": HouseRules,
    "armoury": Weapons,
}


class Change(Value, frozen=True):
    """None on either side means that the thing does not exist."""

    entity: Entity
    id: int
    before: Any
    after: Any


def apply(table: Table, changes: Iterable[Change]) -> None:
    # Removals go first, because they may free a name.
    for change in sorted(changes, key=lambda change: change.after is not None):
        if change.entity == "character":
            _put_sheet(table, change.id, change.before, change.after)
        elif change.entity == "wound":
            _put_wound(table, change.id, change.before, change.after)
        else:
            table.rows(
                f"UPDATE campaigns SET {change.entity} = ?2 WHERE id = ?1", encode(change.after)
            )


def lookup_columns(sheet: Sheet) -> tuple[object, ...]:
    names = sheet.name, fold(sheet.name), sheet.group, fold(sheet.group)
    since = sheet.waiting[0].since if sheet.waiting else None
    return *names, sheet.hidden, sheet.kind == "player", sheet.owner, since


def _put_sheet(table: Table, number: int, before: Sheet | None, after: Sheet | None) -> None:
    if before and after and lookup_columns(before) == lookup_columns(after):
        # The usual case, which touches no index.
        table.rows(
            "UPDATE characters SET sheet = ?3 WHERE campaign_id = ?1 AND id = ?2",
            number,
            encode(after),
        )
        return
    table.rows("DELETE FROM characters WHERE campaign_id = ? AND id = ?", number)
    if after:
        table.rows(
            "INSERT INTO characters (campaign_id, id, sheet, name, name_key, group_name,"
            " group_key, hidden, is_player, owner, waiting_since)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            number,
            encode(after),
            *lookup_columns(after),
        )


def _put_wound(table: Table, number: int, before: Wound | None, after: Wound | None) -> None:
    if before:
        table.rows(
            "DELETE FROM wounds WHERE campaign_id = ? AND character_id = ? AND id = ?",
            before.character,
            number,
        )
    if after:
        table.rows("INSERT INTO wounds VALUES (?, ?, ?, ?)", after.character, number, encode(after))
