"""The things that entries change, and where each is kept."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from data.context import Context
from data.db.table import encode
from rules.house import HouseRules
from rules.scene import Scene
from rules.sheet import Sheet, Weapons, Wound
from rules.text import fold
from rules.value import Value

Entity: TypeAlias = Literal["character", "wound", "rules", "armoury", "scene"]
TYPES: dict[Entity, Any] = {
    "character": Sheet,
    "wound": Wound,
    "rules": HouseRules,
    "armoury": Weapons,
    "scene": Scene,
}
LOOKUP_COLUMNS = "name, name_key, group_name, group_key, hidden, is_player, owner, waiting_since"


class Change(Value, frozen=True):
    """None on either side means that the thing does not exist."""

    entity: Entity
    id: int
    before: Any
    after: Any


def apply(ctx: Context, changes: Sequence[Change]) -> None:
    _put_sheets(ctx, [change for change in changes if change.entity == "character"])
    for change in changes:
        if change.entity == "wound":
            _put_wound(ctx, change.id, change.before, change.after)
        elif change.entity == "scene" and change.after:
            ctx.rows(
                "INSERT OR REPLACE INTO scenes VALUES (?, ?, ?)", change.id, encode(change.after)
            )
        elif change.entity == "scene":
            ctx.rows("DELETE FROM scenes WHERE campaign_id = ? AND channel_id = ?", change.id)
        elif change.entity in ("rules", "armoury"):
            sql = f"UPDATE campaigns SET {change.entity} = ?2 WHERE id = ?1"
            ctx.rows(sql, encode(change.after))


def lookup_columns(sheet: Sheet) -> tuple[object, ...]:
    names = sheet.name, fold(sheet.name), sheet.group, fold(sheet.group)
    since = sheet.waiting[0].since if sheet.waiting else None
    return *names, sheet.hidden, sheet.kind == "player", sheet.owner, since


def _put_sheets(ctx: Context, changes: list[Change]) -> None:
    moved = []
    for change in changes:
        before, after = change.before, change.after
        if before and after and lookup_columns(before) == lookup_columns(after):
            # The usual case, which touches no index.
            sql = "UPDATE characters SET sheet = ?3 WHERE campaign_id = ?1 AND id = ?2"
            ctx.rows(sql, change.id, encode(after))
        else:
            ctx.rows("DELETE FROM characters WHERE campaign_id = ? AND id = ?", change.id)
            moved += [after] if after else []
    # Only after every removal, since one sheet may take the name that another gives up.
    for sheet in moved:
        ctx.rows(
            f"INSERT INTO characters (campaign_id, id, sheet, {LOOKUP_COLUMNS})"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(sheet.id, encode(sheet), *lookup_columns(sheet)),
        )


def _put_wound(ctx: Context, number: int, before: Wound | None, after: Wound | None) -> None:
    if before:
        ctx.rows(
            "DELETE FROM wounds WHERE campaign_id = ? AND character_id = ? AND id = ?",
            before.character,
            number,
        )
    if after:
        ctx.rows("INSERT INTO wounds VALUES (?, ?, ?, ?)", after.character, number, encode(after))
