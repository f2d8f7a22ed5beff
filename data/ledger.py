"""The log of every action, with what each one changed."""

import secrets
from collections.abc import Iterator

from data import entities
from data.action import Action, Disclosure
from data.codec import decode, encode
from data.table import Table
from rules.errors import Refusal
from rules.events import Event
from rules.house import HouseRules
from rules.standing import Standing, standing
from rules.value import Value

# No vowels and no look-alikes, so a ref spells nothing and can be typed from the screen.
_REF_LETTERS = "bcdfghjkmnpqrstvwxz23456789"
_REF_LENGTH = 7


class Story(Value, frozen=True):
    """All that rendering needs, so that history never rewrites itself."""

    rules: HouseRules
    events: tuple[Event, ...]
    standings: tuple[Standing, ...] = ()
    note: str = ""
    remarks: tuple[str, ...] = ()


class Entry(Value, frozen=True):
    id: int
    ref: str
    channel: int
    actor: int | None
    at: int
    disclosure: Disclosure
    story: Story
    posted: bool = False
    message: int | None = None


def story_of(action: Action) -> Story:
    standings = (
        standing(action.current(sheet), action.rules, before=sheet)
        for sheet in action.shown.values()
    )
    return Story(
        action.rules, tuple(action.events), tuple(standings), action.note, tuple(action.remarks)
    )


def commit(action: Action) -> Entry:
    caller = action.caller
    entry = Entry(
        action.entry_id,
        _new_ref(action),
        caller.channel,
        action.enrol(),
        caller.now,
        action.disclosure,
        story_of(action),
    )
    action.rows(
        "INSERT INTO entries (campaign_id, id, ref, channel_id, actor, at, disclosure, body,"
        " posted, interaction_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(entry.id, entry.ref, entry.channel, entry.actor, entry.at, entry.disclosure),
        *(encode(entry.story), entry.disclosure != "nothing", caller.interaction),
    )
    changes = [change for change in action.changes.values() if change.before != change.after]
    entities.apply(action, changes)
    action.db.executemany(
        "INSERT INTO changes VALUES (?, ?, ?, ?, ?)",
        [(entry.id, c.entity, c.id, _stored(c.before), _stored(c.after)) for c in changes],
    )
    for origin in action.settled():
        action.db.execute("INSERT INTO assessments VALUES (?, ?)", (entry.id, origin))
    return entry


def refuse_redelivery(table: Table) -> None:
    seen = table.db.execute(
        "SELECT 1 FROM entries WHERE interaction_id = ?1"
        " UNION ALL SELECT 1 FROM pending WHERE interaction_id = ?1",
        (table.caller.interaction,),
    )
    if seen.fetchone():
        raise Refusal("That command reached me twice. It counted once.")


def entries(table: Table, where: str, *values: object) -> Iterator[Entry]:
    found = table.rows(
        "SELECT id, ref, channel_id, actor, at, disclosure, body, posted, message_id FROM entries"
        f" WHERE campaign_id = ? AND {where}",
        *values,
    )
    for number, ref, channel, actor, at, disclosure, body, *rest in found:
        yield Entry(number, ref, channel, actor, at, disclosure, decode(body, Story), *rest)


def by_ref(table: Table, ref: str) -> Entry | None:
    return next(entries(table, "ref = ?", ref), None)


def _stored(value: object) -> str | None:
    return None if value is None else encode(value)


def _new_ref(table: Table) -> str:
    while True:
        number, ref = secrets.randbits(64), ""
        for _ in range(_REF_LENGTH):
            number, letter = divmod(number, len(_REF_LETTERS))
            ref += _REF_LETTERS[letter]
        if by_ref(table, ref) is None:
            return ref
