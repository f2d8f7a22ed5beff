"""Erasing one person from a campaign, which reaches into every table."""

from collections.abc import Callable, Collection
from typing import Any

from data.db.characters import Characters
from data.db.entries import ENTITY_TYPES, Contents, Entity
from data.db.table import Table, decode, encode
from rules.scene import Scene
from rules.sheet import Sheet

_LISTED = "IN (SELECT value FROM json_each(?2))"


class Erasure(Table):
    def characters_of(self, person: int | None) -> dict[int, list[Sheet]]:
        """Those that would go with them, each with its versions, oldest first.

        What they took charge of as a GM is the group's, unless it has been deleted.
        """
        if person is None:
            return {}
        versions: dict[int, list[Sheet]] = {}
        as_gm: dict[int, bool] = {}
        for stored, by_them_as_gm in self._run(
            "SELECT coalesce(after, before), by_gm AND actor = ?2"
            " FROM entries CROSS JOIN changes ON entry_id = id"
            " WHERE campaign_id = ?1 AND entity = 'character'"
            " AND json_extract(coalesce(after, before), '$.owner') IS NOT NULL ORDER BY id",
            person,
        ):
            sheet = decode(stored, Sheet)
            earlier = versions.setdefault(sheet.id, [])
            if not earlier or earlier[-1].owner != sheet.owner:
                as_gm[sheet.id] = bool(by_them_as_gm)
            earlier.append(sheet)
        now = Characters(self._db, self._campaign).by_id(versions)
        return {
            number: sheets
            for number, sheets in versions.items()
            if now.get(number, sheets[-1]).owner == person and not (as_gm[number] and number in now)
        }

    def delete_characters(self, theirs: Collection[int]) -> None:
        """With every version of them, and their wounds."""
        ids = encode(list(theirs))
        self._run(f"DELETE FROM characters WHERE campaign_id = ?1 AND id {_LISTED}", ids)
        self._run(f"DELETE FROM wounds WHERE campaign_id = ?1 AND character_id {_LISTED}", ids)
        self._run(
            "DELETE FROM changes WHERE entry_id IN (SELECT id FROM entries WHERE campaign_id = ?1)"
            " AND CASE entity WHEN 'character' THEN entity_id"
            " WHEN 'wound' THEN json_extract(coalesce(after, before), '$.character')"
            f" END {_LISTED}",
            ids,
        )

    def delete_own_entries(self, person: int, theirs: Collection[int]) -> None:
        """Those that they made as a player, and that touch nobody and nothing else."""
        # Ids are made from the newest entry's, and must not come round again if that one goes.
        self._db.execute(
            "UPDATE facts SET value = max(value, (SELECT coalesce(max(id), 0) FROM entries))"
            " WHERE name = 'last entry'"
        )
        gone = self._run(
            "DELETE FROM entries WHERE campaign_id = ?1 AND actor = ?3 AND NOT by_gm"
            " AND NOT EXISTS (SELECT 1 FROM changes WHERE entry_id = entries.id) AND id NOT IN"
            " (SELECT entry_id FROM mentions WHERE campaign_id = ?1"
            f" AND character_id NOT {_LISTED}) RETURNING id",
            encode(list(theirs)),
            person,
        )
        ids = encode([number for (number,) in gone])
        self._run(f"DELETE FROM mentions WHERE campaign_id = ?1 AND entry_id {_LISTED}", ids)
        self._db.execute(
            "DELETE FROM assessments WHERE origin_id IN (SELECT value FROM json_each(?))", (ids,)
        )

    def rewrite(self, entry: int, contents: Contents) -> None:
        """Its request goes, since that holds names and notes as they were typed."""
        sql = "UPDATE entries SET body = ?3, again = NULL WHERE campaign_id = ?1 AND id = ?2"
        self._run(sql, entry, encode(contents))

    def rewrite_effects(
        self, sheet: Callable[[Sheet], Sheet], scene: Callable[[Scene], Scene]
    ) -> None:
        """On every version of every sheet and scene, so that the ledger still agrees with them."""
        for key in ("conditions", "effects"):
            self._rewrite("character", "sheet", key, sheet)
        self._rewrite("scene", "scene", "tolls", scene)

    def _rewrite(
        self, entity: Entity, column: str, key: str, rewritten: Callable[[Any], object]
    ) -> None:
        theirs = (
            f"entity = '{entity}' AND entry_id IN (SELECT id FROM entries WHERE campaign_id = ?1)"
        )
        places = [(f"{entity}s", column, "campaign_id = ?1")]
        places += [("changes", side, theirs) for side in ("before", "after")]
        for table, side, where in places:
            found = f"SELECT DISTINCT {side} FROM {table} WHERE {where} AND instr({side}, ?2)"
            for (stored,) in self._run(found, f'"{key}":').fetchall():
                old = decode(stored, ENTITY_TYPES[entity])
                if (new := rewritten(old)) != old:
                    sql = f"UPDATE {table} SET {side} = ?3 WHERE {where} AND {side} = ?2"
                    self._run(sql, stored, encode(new))
