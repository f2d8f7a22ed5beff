"""The `entries` table, with each entry's `changes`, `mentions` and `assessments`."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, TypeAlias

from msgspec.structs import astuple

from data.db import format_1
from data.db.table import Table, decode, encode, once_only
from rules.arms import Handlings
from rules.encounters.members import Encounter
from rules.events import Disclosure, Event, Remark, Undid
from rules.house import HouseRules
from rules.scene import Scene
from rules.sheet import Sheet, Weapons, Wound
from rules.standing import Standing
from rules.value import Value, replace

# A change or an assessment can be undone, and an undo redone.
EntryKind: TypeAlias = Literal["change", "assess", "roll", "blind", "setup", "undo"]
# The things that entries change.
Entity: TypeAlias = Literal[
    "character", "wound", "rules", "armoury", "handling", "scene", "clock", "creature", "encounter"
]
ENTITY_TYPES: dict[Entity, Any] = {
    "character": Sheet,
    "wound": Wound,
    "rules": HouseRules,
    "armoury": Weapons,
    "handling": Handlings,
    "scene": Scene,
    "clock": int,
    "creature": Sheet,
    "encounter": Encounter,
}
# Consonants only, so that a ref spells nothing and is never mistaken for a roll.
_REF_LETTERS = "bcdfghjkmnpqrstvwxz"
_REF_LENGTH = 7
# Past the id of every entry.
END = 2**62
_UNDOABLE = "kind IN ('change', 'assess') AND NOT undone"
# In the order of Entry's fields.
_COLUMNS = (
    "body, at, id, ref, channel_id, actor, disclosure,"
    " kind, by_gm, rolled, posted, undone, message_id, approver, again"
)
_INSERT = (
    f"INSERT INTO entries (campaign_id, interaction_id, {_COLUMNS}) VALUES (?{', ?' * 16})"
    " ON CONFLICT (campaign_id, ref) DO NOTHING"
)


class Contents(Value, frozen=True):
    """All that rendering needs, so that history never rewrites itself."""

    events: tuple[Event, ...]
    standings: tuple[Standing, ...] = ()
    note: str = ""
    # Format 1 stored them as text.
    remarks: tuple[Remark | str, ...] = ()
    # What the GM did to a draft, such as "adjusted".
    marks: tuple[str, ...] = ()


class Entry(Value, frozen=True):
    contents: Contents
    at: int
    id: int = 0
    ref: str = ""
    channel: int = 0
    actor: int | None = None
    disclosure: Disclosure = "nothing"
    kind: EntryKind = "change"
    by_gm: bool = False
    rolled: bool = False
    posted: bool = False
    undone: bool = False
    message: int | None = None
    approver: int | None = None
    # Its request as JSON, until Again has repeated it.
    again: str | None = None


class Change(Value, frozen=True):
    """None on either side means that the thing does not exist."""

    entity: Entity
    id: int
    before: Any
    after: Any


def read_contents(stored: str) -> Contents:
    if format_1.has_old_events(stored):
        stored = format_1.upgraded(stored).decode()
    return decode(stored, Contents)


class Entries(Table):
    """Lists come newest first, unless they say otherwise, and are read only as far as is asked."""

    def next_id(self) -> int:
        newest = self._db.execute(
            "SELECT max(value, (SELECT coalesce(max(id), 0) FROM entries))"
            " FROM facts WHERE name = 'last entry'"
        )
        return int(newest.fetchone()[0]) + 1

    def add(
        self,
        entry: Entry,
        interaction: int | None,
        changes: Sequence[Change],
        mentioned: Iterable[int],
        settled: Iterable[int],
    ) -> Entry:
        """Returns it with a ref. `settled` are the earlier entries whose blows it assessed."""
        entry = self._insert(entry, interaction)
        self._db.executemany(
            "INSERT INTO changes VALUES (?, ?, ?, ?, ?)",
            [(entry.id, c.entity, c.id, _stored(c.before), _stored(c.after)) for c in changes],
        )
        for character in mentioned:
            self._run("INSERT INTO mentions VALUES (?, ?, ?)", character, entry.id)
        for origin in settled:
            self._db.execute("INSERT INTO assessments VALUES (?, ?)", (entry.id, origin))
        return entry

    def get(self, number: int) -> Entry | None:
        return next(self._where("id = ?", number), None)

    def by_ref(self, ref: str) -> Entry | None:
        return next(self._where("ref = ?", ref), None)

    def beyond(self, start: int, *, older: bool, secret_too: bool) -> Iterator[Entry]:
        """Outward from an entry's id."""
        past, order = ("<", "DESC") if older else (">", "ASC")
        seen = "1" if secret_too else "disclosure != 'nothing'"
        return self._where(f"{seen} AND id {past} ? ORDER BY id {order}", start)

    def mentioning(self, character: int, start: int, *, older: bool) -> Iterator[Entry]:
        """Outward from an entry's id."""
        past, order = ("<", "DESC") if older else (">", "ASC")
        found = self._run(
            "SELECT entry_id FROM mentions WHERE campaign_id = ? AND character_id = ?"
            f" AND entry_id {past} ? ORDER BY entry_id {order}",
            character,
            start,
        )
        return filter(None, (self.get(number) for (number,) in found))

    def all(self) -> Iterator[Entry]:
        return self._where("1 ORDER BY id DESC")

    def concerning(self, person: int | None, characters: Iterable[int]) -> Iterator[Entry]:
        """Those that a person made, or that name any of these."""
        return self._where(
            "(actor = ?2 OR id IN (SELECT entry_id FROM mentions WHERE campaign_id = ?1"
            " AND character_id IN (SELECT value FROM json_each(?3)))) ORDER BY id DESC",
            person,
            encode(list(characters)),
        )

    def containing(self, text: str) -> Iterator[Entry]:
        return self._where("instr(body, ?) ORDER BY id DESC", encode(text)[1:-1])

    def is_redone(self, entry: Entry) -> bool:
        sql = "id > ? AND kind = 'change' AND NOT undone AND instr(body, ?)"
        later = self._where(sql, entry.id, f'"ref":"{entry.ref}"')
        return any(isinstance(e, Undid) and e.redo for one in later for e in one.contents.events)

    def blind_rolls(self) -> Iterator[Entry]:
        return self._where("kind = 'blind' ORDER BY id DESC")

    def standing_since(self, after: int) -> Iterator[Entry]:
        return self._where("id > ? AND NOT undone AND kind != 'undo' ORDER BY id DESC", after)

    def last_table(self, gm_channel: int) -> int | None:
        """Where a player last acted, or the table was last told something."""
        found = self._run(
            "SELECT channel_id FROM entries WHERE campaign_id = ? AND kind != 'setup'"
            " AND (NOT by_gm OR (posted AND channel_id != ?)) ORDER BY id DESC LIMIT 1",
            gm_channel,
        )
        return next((channel for (channel,) in found), None)

    def last_gm(self) -> int | None:
        found = self._run(
            "SELECT actor FROM entries WHERE campaign_id = ? AND by_gm AND actor"
            " AND kind != 'setup' ORDER BY id DESC LIMIT 1"
        )
        return next((person for (person,) in found), None)

    def acts_of(self, person: int | None) -> Iterator[Entry]:
        """What they did or approved, and which still stands."""
        return self._where("?2 IN (actor, approver) AND NOT undone ORDER BY id DESC", person)

    def settling(self, origin: int) -> Iterator[Entry]:
        """Oldest first, those that assessed its blows and still stand."""
        settled_it = "id IN (SELECT entry_id FROM assessments WHERE origin_id = ?)"
        return self._where(f"{settled_it} AND NOT undone ORDER BY id", origin)

    def settled_by(self, entry: int) -> list[int]:
        found = self._db.execute("SELECT origin_id FROM assessments WHERE entry_id = ?", (entry,))
        return [origin for (origin,) in found]

    def touches_from(self, start: int) -> Iterator[tuple[int, Entity, int]]:
        """Oldest first, the id of each entry that can be undone, with each thing it changed."""
        return self._run(
            "SELECT id, entity, entity_id FROM entries CROSS JOIN changes ON entry_id = id"
            f" WHERE campaign_id = ? AND id >= ? AND {_UNDOABLE} ORDER BY id",
            start,
        )

    def changes(self, entry: Entry) -> Iterator[Change]:
        sql = "SELECT entity, entity_id, before, after FROM changes WHERE entry_id = ?"
        for entity, number, *sides in self._db.execute(sql, (entry.id,)).fetchall():
            before, after = (side and decode(side, ENTITY_TYPES[entity]) for side in sides)
            yield Change(entity, number, before, after)

    def update(self, entry: Entry) -> None:
        """Saves what can become of an entry after it is made."""
        self._run(
            "UPDATE entries SET disclosure = ?3, posted = ?4, undone = ?5, again = ?6"
            " WHERE campaign_id = ?1 AND id = ?2",
            *(entry.id, entry.disclosure, entry.posted, entry.undone, entry.again),
        )

    def note_message(self, ref: str, channel: int, message: int) -> None:
        self._run(
            "UPDATE entries SET channel_id = ?3, message_id = ?4"
            " WHERE campaign_id = ?1 AND ref = ?2",
            *(ref, channel, message),
        )

    def _where(self, where: str, *values: object) -> Iterator[Entry]:
        sql = f"SELECT {_COLUMNS} FROM entries WHERE campaign_id = ? AND {where}"
        return (Entry(read_contents(body), *rest) for body, *rest in self._run(sql, *values))

    def _insert(self, entry: Entry, interaction: int | None) -> Entry:
        """Gives the entry a ref that is new to the campaign."""
        body = encode(entry.contents)
        while True:
            number, ref = secrets.randbits(64), ""
            for _ in range(_REF_LENGTH):
                number, letter = divmod(number, len(_REF_LETTERS))
                ref += _REF_LETTERS[letter]
            entry = replace(entry, ref=ref)
            with once_only():
                if self._run(_INSERT, interaction, body, *astuple(entry)[1:]).rowcount:
                    return entry


def _stored(value: object) -> str | None:
    return None if value is None else encode(value)
