"""Finding the campaign that a channel plays, and seating a caller at its table."""

import sqlite3
from functools import lru_cache

from data.context import Caller, Campaign, Context
from data.db.table import decode, encode
from rules import limits
from rules.errors import Refusal
from rules.house import HouseRules
from rules.sheet import Weapons
from rules.value import replace

_CAMPAIGN = "SELECT id, name, gm_role, gm_channel, rules, armoury FROM campaigns"
_PLAYED_HERE = """id = coalesce(
    (SELECT campaign_id FROM bindings WHERE server_id = ?1 AND channel_id = ?2),
    (SELECT campaign_id FROM bindings WHERE server_id = ?1 AND channel_id = ?3),
    (SELECT id FROM campaigns WHERE server_id = ?1 AND name_key = ''))"""


def open_context(db: sqlite3.Connection, caller: Caller, *, writing: bool) -> Context:
    found = find_campaigns(db, _PLAYED_HERE, caller.server, *caller.places)
    campaign = found[0] if found else Campaign()
    if writing and not found:
        campaign = add_campaign(db, caller.server, campaign, name_key="")
    ctx = Context(db, caller, campaign)
    _limit_rate(ctx)
    return ctx


def _limit_rate(ctx: Context) -> None:
    """Here, because this is the first place that knows who is a GM."""
    limit = limits.GM_COMMANDS if ctx.is_gm else limits.PLAYER_COMMANDS
    if ctx.caller.recent_commands > limit:
        raise Refusal(
            f"The limit is {limit} commands in {limits.COMMANDS_WINDOW_SECONDS} seconds. "
            "Wait a moment, then try again."
        )


def unattended(db: sqlite3.Connection, campaign: int, channel: int, now: int = 0) -> Context | None:
    """For the bot's own work, with no more rights than a player. None if the campaign is gone."""
    for (server,) in db.execute("SELECT server_id FROM campaigns WHERE id = ?", (campaign,)):
        return Context(
            db, Caller(server, channel, 0, now), find_campaigns(db, "id = ?", campaign)[0]
        )
    return None


def find_campaigns(db: sqlite3.Connection, where: str, *values: object) -> list[Campaign]:
    return [
        Campaign(number, name, role, channel, *_settings(rules, armoury))
        for number, name, role, channel, rules, armoury in db.execute(
            f"{_CAMPAIGN} WHERE {where}", values
        )
    ]


def add_campaign(db: sqlite3.Connection, server: int, new: Campaign, name_key: str) -> Campaign:
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server,))
    added = db.execute(
        "INSERT INTO campaigns (server_id, name, name_key, rules, armoury) VALUES (?, ?, ?, ?, ?)",
        (server, new.name, name_key, encode(new.rules), encode(new.armoury)),
    )
    return replace(new, id=added.lastrowid)


@lru_cache(maxsize=128)
def _settings(rules: str, armoury: str) -> tuple[HouseRules, Weapons]:
    """Most campaigns have the same ones."""
    return decode(rules, HouseRules), decode(armoury, Weapons)
