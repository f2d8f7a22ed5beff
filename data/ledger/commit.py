"""The log of every action, with what each one changed."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import astuple

from data.context import Context
from data.db import changes as entities
from data.db.changes import Change
from data.db.entries import Contents, Entry, read_contents
from data.db.table import decode, encode
from data.ledger.action import Action
from rules.errors import Refusal
from rules.events import subjects
from rules.standing import standing
from rules.value import replace

# Consonants only, so that a ref spells nothing and is never mistaken for a roll.
_REF_LETTERS = "bcdfghjkmnpqrstvwxz"
_REF_LENGTH = 7
UNDOABLE = "kind IN ('change', 'assess') AND NOT undone"
# In the order of Entry's fields.
_COLUMNS = (
    "body, at, id, ref, channel_id, actor, disclosure,"
    " kind, by_gm, rolled, posted, undone, message_id"
)
_INSERT = (
    f"INSERT INTO entries (campaign_id, interaction_id, {_COLUMNS}) VALUES (?{', ?' * 14})"
    " ON CONFLICT (campaign_id, ref) DO NOTHING"
)


def contents_of(action: Action) -> Contents:
    standings = (
        standing(action.current(sheet), action.rules, before=sheet)
        for sheet in action.shown.values()
    )
    return Contents(
        action.rules,
        tuple(action.events),
        tuple(standings),
        action.note,
        tuple(action.remarks),
        action.marks,
    )


def commit(action: Action) -> Entry:
    entry = Entry(
        contents=contents_of(action),
        at=action.caller.now,
        id=action.entry_id,
        channel=action.caller.channel,
        actor=action.enrol() if action.caller.user else None,
        disclosure=action.disclosure,
        kind=action.kind,
        by_gm=action.is_gm or action.privileged,
        rolled=action.totals.dice > 0 or action.secret_dice,
        posted=action.disclosure != "nothing",
    )
    entry = _insert(action, entry)
    made = [change for change in action.changes.values() if change.before != change.after]
    entities.apply(action, made)
    action.db.executemany(
        "INSERT INTO changes VALUES (?, ?, ?, ?, ?)",
        [(entry.id, c.entity, c.id, _stored(c.before), _stored(c.after)) for c in made],
    )
    for character in {who.id for who in subjects(entry.contents.events, others=True)}:
        action.rows("INSERT INTO mentions VALUES (?, ?, ?)", character, entry.id)
    for origin in action.settled():
        action.db.execute("INSERT INTO assessments VALUES (?, ?)", (entry.id, origin))
    return entry


def entries(ctx: Context, where: str, *values: object) -> Iterator[Entry]:
    found = ctx.rows(f"SELECT {_COLUMNS} FROM entries WHERE campaign_id = ? AND {where}", *values)
    return (Entry(read_contents(body), *rest) for body, *rest in found)


def changes(ctx: Context, entry: Entry) -> Iterator[Change]:
    sql = "SELECT entity, entity_id, before, after FROM changes WHERE entry_id = ?"
    for entity, number, *sides in ctx.db.execute(sql, (entry.id,)).fetchall():
        before, after = (side and decode(side, entities.TYPES[entity]) for side in sides)
        yield Change(entity, number, before, after)


def by_ref(ctx: Context, ref: str) -> Entry | None:
    return next(entries(ctx, "ref = ?", ref), None)


def _stored(value: object) -> str | None:
    return None if value is None else encode(value)


def _insert(action: Action, entry: Entry) -> Entry:
    """Gives the entry a ref that is new to the campaign."""
    body = encode(entry.contents)
    while True:
        number, ref = secrets.randbits(64), ""
        for _ in range(_REF_LENGTH):
            number, letter = divmod(number, len(_REF_LETTERS))
            ref += _REF_LETTERS[letter]
        entry = replace(entry, ref=ref)
        with once_only():
            if action.rows(_INSERT, action.caller.interaction, body, *astuple(entry)[1:]).rowcount:
                return entry


@contextmanager
def once_only() -> Iterator[None]:
    """Around storing an interaction's id, which is unique, so that a redelivery counts once."""
    try:
        yield
    except sqlite3.IntegrityError as error:
        if "interaction_id" in str(error):
            raise Refusal("That command reached me twice. It counted once.") from None
        raise
