"""Erasing one person from a campaign, which reaches into every table.

It goes a row at a time and never reads what it has written, so that it can be a long write.
"""

from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from data.db.tables.base import CampaignRows, decode
from data.db.tables.entries import (
    BODY,
    Change,
    Contents,
    read_change,
    read_sides,
    stored_body,
    stored_sides,
)
from data.db.tables.packing import unpack
from rules.sheet import Wound

_PAGE = 200
# A change that gives a sheet another name or owner is stored as text.
_VERSIONS = """
    SELECT entity_id, json_extract(sheet, '$.name'), json_extract(sheet, '$.owner') AS owner,
        id, as_gm
    FROM (
        SELECT id, entity_id, by_gm AND actor = ?2 AS as_gm,
            iif(typeof(before) = 'blob', NULL, coalesce(after, before)) AS sheet
        FROM entries CROSS JOIN changes ON entry_id = id
        WHERE campaign_id = ?1 AND entity = 'character'
    ) WHERE owner ORDER BY id
"""


class Owned(NamedTuple):
    """A character, with every name that it had while anyone owned it."""

    names: set[str]
    owner: int
    # The last entry that gave it a name or an owner, or deleted it.
    entry: int


class Header(NamedTuple):
    id: int
    actor: int | None
    by_gm: bool


class Erasure(CampaignRows):
    def characters_of(self, person: int | None) -> dict[int, Owned]:
        """Those that would go with them.

        What they took charge of as a GM is the group's, unless it has been deleted.
        """
        if person is None:
            return {}
        found: dict[int, Owned] = {}
        as_gm: dict[int, bool] = {}
        for number, name, owner, entry, by_them_as_gm in self._run(_VERSIONS.strip(), person):
            earlier = found.get(number)
            if earlier is None or earlier.owner != owner:
                as_gm[number] = bool(by_them_as_gm)
            found[number] = Owned({name, *(earlier.names if earlier else ())}, owner, entry)
        now = dict(self._run("SELECT id, owner FROM characters WHERE campaign_id = ?"))
        return {
            number: one
            for number, one in found.items()
            if now.get(number, one.owner) == person and not (as_gm[number] and number in now)
        }

    def names_of_others(self, theirs: Collection[int]) -> set[str]:
        """And of their groups."""
        found = self._run("SELECT id, name, group_name FROM characters WHERE campaign_id = ?")
        return {name for number, *names in found if number not in theirs for name in names if name}

    def entries_after(self, start: int) -> Iterator[Header]:
        """Oldest first, with no cursor left open in between."""
        sql = "SELECT id, actor, by_gm FROM entries WHERE campaign_id = ? AND id > ?"
        while page := self._run(f"{sql} ORDER BY id LIMIT ?", start, _PAGE).fetchall():
            yield from map(Header._make, page)
            start = page[-1][0]

    def body(self, entry: int) -> str:
        found = self._db.execute(f"SELECT {BODY} FROM entries WHERE id = ?", (entry,))
        return unpack(self._db, found.fetchone()[0])

    def clean_changes(
        self, entry: int, theirs: Collection[int], unnamed: Callable[[Any], object]
    ) -> bool:
        """Drops those of their characters and unnames the rest. Returns whether any is left."""
        where, is_any_left = "entry_id = ? AND entity = ? AND entity_id = ?", False
        sql = "SELECT entity, entity_id, before, after FROM changes WHERE entry_id = ?"
        for entity, number, *stored in self._db.execute(sql, (entry,)).fetchall():
            whose = number if entity == "character" else None
            if entity == "wound":
                whose = decode(
                    read_sides(self._db, *stored)[stored[0] is None] or "", Wound
                ).character
            if whose in theirs:
                self._db.execute(f"DELETE FROM changes WHERE {where}", (entry, entity, number))
                continue
            is_any_left = True
            sides = (
                read_sides(self._db, *stored) if theirs and entity in ("character", "scene") else ()
            )
            if any(side and _has_free_text(side) for side in sides):
                old = read_change(entity, number, sides)
                new = Change(
                    entity, number, *(side and unnamed(side) for side in (old.before, old.after))
                )
                if new != old:
                    sql = f"UPDATE changes SET before = ?, after = ? WHERE {where}"
                    self._db.execute(sql, (*stored_sides(new), entry, entity, number))
        return is_any_left

    def rewrite(self, entry: int, contents: Contents) -> None:
        """Its request goes, since that holds names and notes as they were typed."""
        sql = "UPDATE entries SET body = ?3, again = NULL WHERE campaign_id = ?1 AND id = ?2"
        self._run(sql, entry, stored_body(contents))

    def delete_entry(self, entry: int, mentioned: Collection[int]) -> None:
        self._db.execute("DELETE FROM entries WHERE id = ?", (entry,))
        self._db.execute("DELETE FROM assessments WHERE origin_id = ?", (entry,))
        for character in mentioned:
            sql = "DELETE FROM mentions WHERE campaign_id = ? AND character_id = ? AND entry_id = ?"
            self._run(sql, character, entry)

    def keep_ids(self) -> None:
        """Ids are made from the newest entry's, and must not come round again if that one goes."""
        self._db.execute(
            "UPDATE facts SET value = max(value, (SELECT coalesce(max(id), 0) FROM entries))"
            " WHERE name = 'last entry'"
        )

    def delete_character(self, character: int) -> None:
        self._run("DELETE FROM characters WHERE campaign_id = ? AND id = ?", character)
        theirs = "campaign_id = ?1 AND character_id = ?2"
        some = f"SELECT id FROM wounds WHERE {theirs} LIMIT 500"
        sql = f"DELETE FROM wounds WHERE {theirs} AND id IN ({some})"
        self._db.sweep([sql], (self._campaign, character))


def _has_free_text(stored: str) -> bool:
    return '"conditions":' in stored or '"effects":' in stored or '"tolls":' in stored
