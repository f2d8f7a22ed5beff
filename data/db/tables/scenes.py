"""The `scenes` table, with the `boards` that show them."""

from typing import NamedTuple

from data.db.connection import Connection
from data.db.tables.base import CampaignRows, decode, encode
from data.reports.campaigns import Venue
from rules.scene import Scene


class Scenes(CampaignRows):
    def get(self, channel: int) -> Scene | None:
        sql = "SELECT scene FROM scenes WHERE campaign_id = ? AND channel_id = ?"
        return next((decode(scene, Scene) for (scene,) in self._run(sql, channel)), None)

    def channels(self) -> list[int]:
        return [row[0] for row in self._run("SELECT channel_id FROM scenes WHERE campaign_id = ?")]

    def put(self, channel: int, scene: Scene | None) -> None:
        if scene:
            self._run("INSERT OR REPLACE INTO scenes VALUES (?, ?, ?)", channel, encode(scene))
        else:
            self._run("DELETE FROM scenes WHERE campaign_id = ? AND channel_id = ?", channel)

    def board(self, channel: int) -> int | None:
        """The id of its message."""
        sql = "SELECT message_id FROM boards WHERE campaign_id = ? AND channel_id = ?"
        return next((int(row[0]) for row in self._run(sql, channel)), None)

    def move_board(self, channel: int, message: int) -> int | None:
        """Records where the board now is, and returns where it was."""
        old = self.board(channel)
        sql = "INSERT OR REPLACE INTO boards SELECT id, ?2, ?3 FROM campaigns WHERE id = ?1"
        self._run(sql, channel, message)
        return old


class Posted(NamedTuple):
    """The board of a scene that is running."""

    venue: Venue
    message: int
    panel: int | None


def boards_of(db: Connection, server: int) -> list[Posted]:
    found = db.execute(
        "SELECT server_id, campaign_id, channel_id, boards.message_id, panels.message_id"
        " FROM scenes NATURAL JOIN boards LEFT JOIN panels USING (campaign_id, channel_id)"
        " JOIN campaigns ON id = campaign_id WHERE server_id = ?",
        (server,),
    )
    return [Posted(Venue(*row[:3]), *row[3:]) for row in found]
