"""One caller's view of one campaign. Every query starts from here, and so is scoped to it."""

import sqlite3
from functools import cached_property

from data.db.table import decode
from rules.house import HouseRules
from rules.sheet import STARTER_ARMOURY, Sheet, Weapons, Wound
from rules.text import tidy
from rules.value import Value


class Caller(Value, frozen=True):
    server: int
    channel: int
    user: int
    now: int
    interaction: int | None = None
    # Where a campaign may be bound: the channel, or a thread's parent, and then its category.
    places: tuple[int | None, int | None] = (None, None)
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    command: str = ""
    options: tuple[tuple[str, object], ...] = ()
    # Commands from this member in the current rate window, this one included.
    recent_commands: int = 0

    @property
    def typed(self) -> str:
        """Describes a request that has to wait. It is stored, so users and files are left out."""
        plain = ((name, str(value)) for name, value in self.options if isinstance(value, str | int))
        return " ".join(
            [f"/{self.command}", *(f"{name}:{tidy(text[:500])}" for name, text in plain)]
        )


class Campaign(Value, frozen=True):
    """The default values describe a server that has stored nothing yet."""

    id: int = 0
    name: str = "Default"
    gm_role: int | None = None
    gm_channel: int | None = None
    rules: HouseRules = HouseRules()
    armoury: Weapons = STARTER_ARMOURY


class Context:
    def __init__(self, db: sqlite3.Connection, caller: Caller, campaign: Campaign) -> None:
        self.db = db
        self.caller = caller
        self.campaign = campaign
        self.rules = campaign.rules
        # Others can see a public command's options, so `lookup` sets this if they give one away.
        self.named_hidden = False
        self._users: dict[int | None, int | None] = {None: None}
        role = campaign.gm_role
        self.is_gm = caller.manages_server if role is None else role in caller.roles

    @cached_property
    def person(self) -> int | None:
        """The caller's id in `people`, if anything about them is stored."""
        row = self.db.execute(
            "SELECT id FROM people WHERE server_id = ? AND discord_id = ?",
            (self.caller.server, self.caller.user),
        ).fetchone()
        return int(row[0]) if row else None

    def enrol(self, user: int | None = None) -> int:
        """The id in `people` of a user, by default the caller, added if it is new."""
        if user is None or user == self.caller.user:
            self.person = self.person or self._enrol(self.caller.user)
            return self.person
        return self._enrol(user)

    def user_of(self, person: int | None) -> int | None:
        if person not in self._users:
            sql = "SELECT discord_id FROM people WHERE server_id = ? AND id = ?"
            row = self.db.execute(sql, (self.caller.server, person)).fetchone()
            self._users[person] = int(row[0]) if row else None
        return self._users[person]

    def owns(self, sheet: Sheet) -> bool:
        return sheet.owner is not None and sheet.owner == self.person

    def rows(self, sql: str, *values: object) -> sqlite3.Cursor:
        """Runs SQL whose first parameter is this campaign's id."""
        return self.db.execute(sql, (self.campaign.id, *values))

    def sheets(self, where: str = "1", *values: object) -> list[Sheet]:
        """Unfiltered: what a player may know of them is for `audience` to say."""
        found = self.rows(
            f"SELECT sheet FROM characters WHERE campaign_id = ? AND {where}", *values
        )
        return [decode(sheet, Sheet) for (sheet,) in found]

    def sheet(self, character: int) -> Sheet | None:
        return next(iter(self.sheets("id = ?", character)), None)

    def count(self, where: str = "1", *values: object) -> int:
        sql = f"SELECT count(*) FROM characters WHERE campaign_id = ? AND {where}"
        return int(next(iter(self.rows(sql, *values)))[0])

    def wounds(self, character: int) -> dict[int, Wound]:
        found = self.rows(
            "SELECT id, wound FROM wounds WHERE campaign_id = ? AND character_id = ? ORDER BY id",
            character,
        )
        return {number: decode(wound, Wound) for number, wound in found}

    def _enrol(self, user: int) -> int:
        key = (self.caller.server, user)
        self.db.execute("INSERT OR IGNORE INTO people (server_id, discord_id) VALUES (?, ?)", key)
        found = self.db.execute("SELECT id FROM people WHERE server_id = ? AND discord_id = ?", key)
        return int(found.fetchone()[0])
