"""The `campaigns` table, with the `bindings` that say where each is played."""

import sqlite3
from functools import lru_cache
from typing import Literal

from data.db.table import decode, encode
from data.reports.campaigns import Campaign
from rules.arms import Handlings
from rules.house import HouseRules
from rules.sheet import Weapons
from rules.value import replace

_PLAYED_AT = """id = coalesce(
    (SELECT campaign_id FROM bindings WHERE server_id = ?1 AND channel_id = ?2),
    (SELECT campaign_id FROM bindings WHERE server_id = ?1 AND channel_id = ?3),
    (SELECT id FROM campaigns WHERE server_id = ?1 AND name_key = ''))"""


def played_at(
    db: sqlite3.Connection, server: int, channel: int | None, category: int | None
) -> Campaign | None:
    return next(iter(_where(db, _PLAYED_AT, server, channel, category)), None)


def get(db: sqlite3.Connection, campaign: int) -> tuple[int, Campaign] | None:
    """With its server."""
    for (server,) in db.execute("SELECT server_id FROM campaigns WHERE id = ?", (campaign,)):
        return server, _where(db, "id = ?", campaign)[0]
    return None


def of_server(db: sqlite3.Connection, server: int) -> list[Campaign]:
    """The default one first, even if the server has stored nothing yet."""
    return _where(db, "server_id = ? ORDER BY name_key", server) or [Campaign()]


def add(db: sqlite3.Connection, server: int, new: Campaign, name_key: str) -> Campaign:
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server,))
    added = db.execute(
        "INSERT INTO campaigns (server_id, name, name_key, rules, armoury) VALUES (?, ?, ?, ?, ?)",
        (server, new.name, name_key, encode(new.rules), encode(new.armoury)),
    )
    return replace(new, id=added.lastrowid)


def delete(db: sqlite3.Connection, server: int, campaign: int) -> bool:
    """Never the default one."""
    sql = "DELETE FROM campaigns WHERE server_id = ? AND id = ? AND name_key != ''"
    return db.execute(sql, (server, campaign)).rowcount > 0


def change_setting(
    db: sqlite3.Connection,
    campaign: int,
    column: Literal["rules", "armoury", "handling", "clock"],
    value: object,
) -> None:
    db.execute(f"UPDATE campaigns SET {column} = ? WHERE id = ?", (encode(value), campaign))


def set_gm(db: sqlite3.Connection, campaign: int, role: int | None, channel: int | None) -> None:
    sql = "UPDATE campaigns SET gm_role = ?, gm_channel = ? WHERE id = ?"
    db.execute(sql, (role, channel, campaign))


def bind(db: sqlite3.Connection, server: int, place: int, campaign: int) -> None:
    db.execute("INSERT OR REPLACE INTO bindings VALUES (?, ?, ?)", (server, place, campaign))


def places(db: sqlite3.Connection, campaign: int) -> tuple[int, ...]:
    found = db.execute("SELECT channel_id FROM bindings WHERE campaign_id = ?", (campaign,))
    return tuple(place for (place,) in found)


def _where(db: sqlite3.Connection, where: str, *values: object) -> list[Campaign]:
    columns = "id, name, gm_role, gm_channel, rules, armoury, handling, clock"
    found = db.execute(f"SELECT {columns} FROM campaigns WHERE {where}", values)
    return [
        Campaign(number, name, role, channel, *_settings(*settings), clock)
        for number, name, role, channel, *settings, clock in found
    ]


@lru_cache(maxsize=128)
def _settings(rules: str, armoury: str, handling: str) -> tuple[HouseRules, Weapons, Handlings]:
    """Most campaigns have the same ones."""
    return decode(rules, HouseRules), decode(armoury, Weapons), decode(handling, Handlings)
