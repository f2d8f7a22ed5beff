"""Starting, joining and stepping through a scene."""

from data.ledger.action import Action
from data.visibility import lookup
from data.visibility.board import turn_mark
from data.visibility.permissions import require_control, require_gm
from rules import limits, turns
from rules.changes.scenes import (
    JoinedScene,
    LeftScene,
    SceneEnded,
    SceneStarted,
)
from rules.errors import Refusal
from rules.scene import Cast, Scene, join, leave, ready
from rules.sheet import Sheet
from rules.text import listed, read_name
from rules.value import Value


class StartScene(Value, frozen=True, tag="scene_start"):
    name: str | None = None

    def perform(self, action: Action) -> None:
        require_gm(action, "start a scene")
        if action.scenes.get(action.caller.channel):
            raise Refusal("A scene is already running here. See /scene board, or /scene end it.")
        name = "Scene" if self.name is None else read_name(self.name)
        _save(action, None, Scene(name, action.entry_id))
        action.events.append(SceneStarted(name))


class EndScene(Value, frozen=True, tag="scene_end"):
    def perform(self, action: Action) -> None:
        require_gm(action, "end a scene")
        scene = lookup.scene(action)
        _save(action, scene, None)
        action.events.append(SceneEnded(scene.name))


class JoinScene(Value, frozen=True, tag="scene_join"):
    character: str | None = None
    initiative: float | None = None

    def perform(self, action: Action) -> None:
        scene = lookup.scene(action)
        if self.initiative is not None and not 0 <= self.initiative <= limits.INITIATIVE:
            raise Refusal(f"Initiative must be from 0 to {limits.INITIATIVE}.")
        named = _movers(action, self.character)
        cast = lookup.cast_of(action, scene) | {sheet.id: sheet for sheet in named}
        after = join(scene, named, self.initiative, cast, action.rules)
        if after == scene:
            raise Refusal(f"{listed([sheet.name for sheet in named])}: already in the scene.")
        up, moved = scene.slot(scene.turn), after.slot(scene.turn)
        if up and moved and moved.score != up.score:
            raise Refusal("That would move whoever is up, and skip others. Pass the turn first.")
        limits.at_most(len(after.slots), limits.SLOTS, "places in a scene's order")
        _save(action, scene, after)
        action.secret_options = self.initiative is not None and any(
            sheet.kind != "player" for sheet in named
        )
        action.events += [JoinedScene(sheet.who) for sheet in named]


class LeaveScene(Value, frozen=True, tag="scene_leave"):
    character: str | None = None

    def perform(self, action: Action) -> None:
        scene = lookup.scene(action)
        cast, named = lookup.cast_of(action, scene), _movers(action, self.character)
        leaving = [sheet for sheet in named if sheet.id in cast]
        if not leaving:
            raise Refusal(f"{listed([sheet.name for sheet in named])}: not in the scene.")
        after = leave(scene, {sheet.id for sheet in leaving})
        _save(action, scene, after)
        action.events += [LeftScene(sheet.who) for sheet in leaving]
        up = after.slot(after.turn)
        if up and not up.members and up != scene.slot(scene.turn):
            cast = lookup.cast_of(action, after)
            _make(action, after, cast, turns.pass_turn(after, cast, action.rules))


class NextTurn(Value, frozen=True, tag="scene_next"):
    # From the board's button: the turn that it was showing.
    seen: str | None = None

    def perform(self, action: Action) -> None:
        scene = lookup.scene(action)
        cast = lookup.cast_of(action, scene)
        if self.seen not in (None, turn_mark(scene, cast)):
            raise Refusal("That turn has already passed. If the board is stuck, use /scene next.")
        if not action.is_gm:
            _require_turn(action, scene, cast)
        elif not cast:
            raise Refusal("Nobody has joined the scene yet. Try /scene join character:party.")
        step = turns.next_turn if action.is_gm else turns.pass_turn
        _make(action, scene, cast, step(scene, cast, action.rules))


class BackTurn(Value, frozen=True, tag="scene_back"):
    def perform(self, action: Action) -> None:
        require_gm(action, "step back")
        scene = lookup.scene(action)
        bled = action.characters.by_id(scene.trail[-1].bled if scene.trail else ())
        cast = lookup.cast_of(action, scene) | bled
        _make(action, scene, cast, turns.step_back(scene, cast, action.rules))


def _make(action: Action, scene: Scene, cast: Cast, move: turns.Move) -> None:
    _save(action, scene, move.scene)
    action.events += move.events
    action.called += move.up
    action.tell_gm = bool(move.scene.passed)
    if move.unseen:
        action.disclosure, action.unpostable = "nothing", True
    for sheet in move.sheets:
        action.settle(cast[sheet.id], sheet)


def _save(action: Action, before: Scene | None, after: Scene | None) -> None:
    action.change("scene", action.caller.channel, before, after)


def _movers(action: Action, typed: str | None) -> list[Sheet]:
    if typed is None and action.is_gm and not lookup.owned(action):
        typed = lookup.PARTY
    if typed is None:
        named = [lookup.one_or_active(action, None)]
    else:
        named = lookup.several(action, typed, whole_groups=True)
    for sheet in named:
        require_control(action, sheet, "move them in or out of a scene")
    return named


def _require_turn(action: Action, scene: Scene, cast: Cast) -> None:
    """When nobody who can act has the turn, anyone in the scene may move it on."""
    slot = scene.slot(scene.turn)
    up = [s for s in ready(slot, cast, action.rules) if not s.hidden] if slot else []
    if not any(map(action.owns, up or cast.values())):
        whose = f"It is {up[0].name}'s turn, and only their player" if up else "Only its players"
        raise Refusal(f"{whose} or a GM can move the scene on.")
