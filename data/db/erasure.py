"""Erasing one person from a campaign, which reaches into every table."""

from data.db.table import Table, encode


class Erasure(Table):
    def erase(self, person: int) -> None:
        """Their characters go, with every snapshot, as does each entry that changed no more."""
        # Ids are made from the newest entry's, and must not come round again if that one goes.
        self._db.execute(
            "UPDATE facts SET value = max(value, (SELECT coalesce(max(id), 0) FROM entries))"
            " WHERE name = 'last entry'"
        )
        snapshots = self._run(
            "SELECT entity_id, json_extract(coalesce(after, before), '$.owner') FROM entries"
            " CROSS JOIN changes ON entry_id = id WHERE campaign_id = ?"
            " AND entity = 'character' ORDER BY id"
        )
        theirs = encode(
            [character for character, owner in dict(snapshots).items() if owner == person]
        )
        listed = "IN (SELECT value FROM json_each(?2))"
        self._run(f"DELETE FROM characters WHERE campaign_id = ?1 AND id {listed}", theirs)
        self._run(f"DELETE FROM wounds WHERE campaign_id = ?1 AND character_id {listed}", theirs)
        self._run(
            "DELETE FROM changes WHERE entry_id IN (SELECT id FROM entries WHERE campaign_id = ?1)"
            " AND CASE entity WHEN 'character' THEN entity_id"
            f" WHEN 'wound' THEN json_extract(coalesce(after, before), '$.character') END {listed}",
            theirs,
        )
        gone = self._run(
            "DELETE FROM entries WHERE campaign_id = ?1 AND (actor = ?3 OR id IN"
            f" (SELECT entry_id FROM mentions WHERE campaign_id = ?1 AND character_id {listed}))"
            " AND NOT EXISTS (SELECT 1 FROM changes WHERE entry_id = entries.id) RETURNING id",
            theirs,
            person,
        )
        ids = encode([number for (number,) in gone])
        self._run(f"DELETE FROM mentions WHERE campaign_id = ?1 AND entry_id {listed}", ids)
        self._db.execute(
            "DELETE FROM assessments WHERE origin_id IN (SELECT value FROM json_each(?))", (ids,)
        )
