"""A channel's scene, and its board as the players may see it."""

import sqlite3
from hashlib import blake2s

from data.context import Context
from data.db.table import decode, encode
from data.visibility import audience
from rules import scene as turns
from rules.errors import Refusal
from rules.scene import Cast, Scene, Slot
from rules.sheet import Sheet, Who
from rules.standing import Standing
from rules.value import Value, replace


class Row(Value, frozen=True):
    group: str
    members: tuple[Standing, ...]
    # None for the GM's characters, whose initiative would give their attributes away.
    initiative: float | None
    is_up: bool


class Board(Value, frozen=True):
    name: str
    round: int
    rows: tuple[Row, ...]
    turn_mark: str


def find(ctx: Context) -> Scene | None:
    sql = "SELECT scene FROM scenes WHERE campaign_id = ? AND channel_id = ?"
    return next((decode(scene, Scene) for (scene,) in ctx.rows(sql, ctx.caller.channel)), None)


def require(ctx: Context) -> Scene:
    scene = find(ctx)
    if scene is None:
        raise Refusal("There is no scene in this channel. A GM starts one with /scene start.")
    return scene


def channels(ctx: Context) -> list[int]:
    return [row[0] for row in ctx.rows("SELECT channel_id FROM scenes WHERE campaign_id = ?")]


def cast_of(ctx: Context, scene: Scene) -> dict[int, Sheet]:
    members = encode([member for slot in scene.slots for member in slot.members])
    found = ctx.db.execute(
        "SELECT sheet FROM json_each(?) CROSS JOIN characters ON characters.id = value"
        " WHERE campaign_id = ?",
        (members, ctx.campaign.id),
    )
    return {sheet.id: sheet for sheet in (decode(text, Sheet) for (text,) in found)}


def who_is(slot: Slot, cast: Cast) -> Who:
    """A group goes by its name, and is hidden only if all of it is."""
    first = min(turns.present(slot, cast), key=lambda sheet: sheet.hidden)
    return replace(first.who, name=slot.group or first.name)


def turn_mark(scene: Scene, cast: Cast) -> str:
    """Tells one public turn from another by what the board shows, since ids would show gaps."""
    slot = scene.slot(scene.turn)
    up = [sheet.name for sheet in turns.present(slot, cast) if not sheet.hidden] if slot else []
    return blake2s(encode((scene.round, up[:1])).encode(), digest_size=5).hexdigest()


def board(ctx: Context) -> Board | None:
    scene = find(ctx)
    return board_of(ctx, scene) if scene else None


def board_of(ctx: Context, scene: Scene) -> Board:
    cast, rows = cast_of(ctx, scene), []
    for slot in scene.slots:
        if members := audience.seen_by_players(ctx, turns.present(slot, cast)):
            secret = any(member.who.run_by_gm for member in members)
            rows.append(
                Row(slot.group, members, None if secret else slot.score, slot.id == scene.turn)
            )
    return Board(scene.name, scene.round, tuple(rows), turn_mark(scene, cast))


def hidden_turns(ctx: Context) -> tuple[Who, ...]:
    """For the GM: the hidden who have just had a turn, or whose turn a player passed over."""
    scene = find(ctx)
    if scene is None:
        return ()
    cast = cast_of(ctx, scene)
    slots = filter(None, map(scene.slot, (*scene.passed, *scene.lurked[-1:])))
    return tuple(who_is(slot, cast) for slot in slots if turns.present(slot, cast))


def board_message(ctx: Context) -> int | None:
    sql = "SELECT message_id FROM boards WHERE campaign_id = ? AND channel_id = ?"
    return next((int(row[0]) for row in ctx.rows(sql, ctx.caller.channel)), None)


def move_board(db: sqlite3.Connection, campaign: int, channel: int, message: int) -> int | None:
    """Records where the board now is, and returns where it was."""
    key = (campaign, channel)
    old = db.execute("SELECT message_id FROM boards WHERE campaign_id = ? AND channel_id = ?", key)
    row = old.fetchone()
    db.execute(
        "INSERT OR REPLACE INTO boards SELECT id, ?2, ?3 FROM campaigns WHERE id = ?1",
        (*key, message),
    )
    return int(row[0]) if row else None
