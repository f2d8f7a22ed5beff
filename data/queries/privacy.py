"""What is stored about a person or a server, and erasing it."""

import sqlite3
from itertools import islice
from typing import Literal, TypeAlias

from data.actions import campaigns
from data.context import Campaign, Context
from data.db.entries import Entry, Report
from data.db.table import encode
from data.ledger import commit as ledger
from data.queries import exports
from data.transfer.records import Portable
from data.visibility import audience, lookup
from data.visibility.permissions import require_manager
from rules.value import Value, replace

Scope: TypeAlias = Literal["me", "server"]
GRACE_SECONDS = 30 * 86400
ENTRIES_EXPORTED = 20_000


class Holding(Value, frozen=True):
    """One campaign's data, as far as the caller may see it."""

    campaign: Campaign
    characters: tuple[Portable, ...]
    reports: tuple[Report, ...]
    complete: bool


def holdings(ctx: Context, scope: Scope) -> list[Holding]:
    """Manage Server is not the GM role, so each campaign is read with the caller's rights in it."""
    if scope == "server":
        require_manager(ctx)
    found, room = [], ENTRIES_EXPORTED
    for campaign in campaigns.everything(ctx):
        there = Context(ctx.db, ctx.caller, campaign)
        sheets = lookup.owned(there) if scope == "me" else lookup.known(there)
        sheets = [sheet for sheet in sheets if audience.knows_numbers(sheet.who, gm=there.is_gm)]
        entries = ledger.entries(
            there, "(actor = ? OR ?) ORDER BY id DESC", there.person, scope == "server"
        )
        reports = list(islice(filter(None, (_readable(there, e) for e in entries)), room + 1))
        kept = tuple(reports[:room])
        found.append(
            Holding(campaign, tuple(exports.portable(there, sheets)), kept, len(reports) <= room)
        )
        room -= len(kept)
    return found


def erase(ctx: Context, scope: Scope) -> list[tuple[int, int]]:
    """Returns the campaign and channel of each board that may now be out of date."""
    if scope == "server":
        require_manager(ctx)
        ctx.db.execute("DELETE FROM servers WHERE id = ?", (ctx.caller.server,))
        return []
    if ctx.person is None:
        return []
    # Ids are made from the newest entry's, and must not come round again if that one goes.
    ctx.db.execute(
        "UPDATE facts SET value = max(value, (SELECT coalesce(max(id), 0) FROM entries))"
        " WHERE name = 'last entry'"
    )
    for campaign in campaigns.everything(ctx):
        _erase_person(Context(ctx.db, ctx.caller, campaign), ctx.person)
    ctx.db.execute("DELETE FROM people WHERE id = ?", (ctx.person,))
    return ctx.db.execute(
        "SELECT campaign_id, channel_id FROM scenes JOIN campaigns ON id = campaign_id"
        " WHERE server_id = ?",
        (ctx.caller.server,),
    ).fetchall()


def note_presence(db: sqlite3.Connection, server: int, now: int, *, present: bool) -> None:
    db.execute(
        "UPDATE servers SET removed_at = iif(?, NULL, coalesce(removed_at, ?)) WHERE id = ?",
        (present, now, server),
    )


def servers(db: sqlite3.Connection) -> dict[int, int | None]:
    """Each with when the bot was found to be gone from it."""
    return dict(db.execute("SELECT id, removed_at FROM servers").fetchall())


def purge(db: sqlite3.Connection, server: int, now: int) -> bool:
    sql = "DELETE FROM servers WHERE id = ? AND removed_at <= ?"
    return db.execute(sql, (server, now - GRACE_SECONDS)).rowcount > 0


def _readable(ctx: Context, entry: Entry) -> Report | None:
    own_roll = entry.kind == "roll" and entry.actor == ctx.person and not entry.by_gm
    return audience.report(ctx, replace(entry, disclosure="all") if own_roll else entry)


def _erase_person(ctx: Context, person: int) -> None:
    """Their characters go, with every snapshot, as does each entry that changed no more."""
    snapshots = ctx.rows(
        "SELECT entity_id, json_extract(coalesce(after, before), '$.owner') FROM entries"
        " CROSS JOIN changes ON entry_id = id WHERE campaign_id = ?"
        " AND entity = 'character' ORDER BY id"
    )
    theirs = encode([character for character, owner in dict(snapshots).items() if owner == person])
    listed = "IN (SELECT value FROM json_each(?2))"
    ctx.rows(f"DELETE FROM characters WHERE campaign_id = ?1 AND id {listed}", theirs)
    ctx.rows(f"DELETE FROM wounds WHERE campaign_id = ?1 AND character_id {listed}", theirs)
    ctx.rows(
        "DELETE FROM changes WHERE entry_id IN (SELECT id FROM entries WHERE campaign_id = ?1) AND"
        " CASE entity WHEN 'character' THEN entity_id"
        f" WHEN 'wound' THEN json_extract(coalesce(after, before), '$.character') END {listed}",
        theirs,
    )
    gone = ctx.rows(
        "DELETE FROM entries WHERE campaign_id = ?1 AND (actor = ?3 OR id IN"
        f" (SELECT entry_id FROM mentions WHERE campaign_id = ?1 AND character_id {listed}))"
        " AND NOT EXISTS (SELECT 1 FROM changes WHERE entry_id = entries.id) RETURNING id",
        theirs,
        person,
    )
    ids = encode([number for (number,) in gone])
    ctx.rows(f"DELETE FROM mentions WHERE campaign_id = ?1 AND entry_id {listed}", ids)
    ctx.db.execute(
        "DELETE FROM assessments WHERE origin_id IN (SELECT value FROM json_each(?))", (ids,)
    )
