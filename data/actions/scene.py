"""Starting, joining and stepping through a scene."""

from data.actions.rulings import bleed
from data.ledger.action import Action
from data.visibility import board as scenes
from data.visibility import lookup
from data.visibility.permissions import require_control, require_gm
from rules import limits
from rules import scene as turns
from rules.changes.scenes import (
    JoinedScene,
    LeftScene,
    RoundBegan,
    SceneEnded,
    SceneStarted,
    SteppedBack,
    TurnBegan,
    TurnResumed,
    UnseenTurn,
)
from rules.changes.sheets import BleedingUndone
from rules.errors import Refusal
from rules.scene import Cast, Scene
from rules.sheet import Sheet
from rules.text import listed, read_name
from rules.value import Value, replace


class StartScene(Value, frozen=True, tag="scene_start"):
    name: str | None = None

    def perform(self, action: Action) -> None:
        require_gm(action, "start a scene")
        if scenes.find(action):
            raise Refusal("A scene is already running here. See /scene board, or /scene end it.")
        name = "Scene" if self.name is None else read_name(self.name)
        _save(action, None, Scene(name, action.entry_id))
        action.events.append(SceneStarted(name))


class EndScene(Value, frozen=True, tag="scene_end"):
    def perform(self, action: Action) -> None:
        require_gm(action, "end a scene")
        scene = scenes.require(action)
        _save(action, scene, None)
        action.events.append(SceneEnded(scene.name))


class JoinScene(Value, frozen=True, tag="scene_join"):
    character: str | None = None
    initiative: float | None = None

    def perform(self, action: Action) -> None:
        scene = scenes.require(action)
        if self.initiative is not None and not 0 <= self.initiative <= limits.INITIATIVE:
            raise Refusal(f"Initiative must be from 0 to {limits.INITIATIVE}.")
        named = _movers(action, self.character)
        cast = scenes.cast_of(action, scene) | {sheet.id: sheet for sheet in named}
        after = turns.join(scene, named, self.initiative, cast, action.rules)
        if after == scene:
            raise Refusal(f"{listed([sheet.name for sheet in named])}: already in the scene.")
        up, moved = scene.slot(scene.turn), after.slot(scene.turn)
        if up and moved and moved.score != up.score:
            raise Refusal("That would move whoever is up, and skip others. Pass the turn first.")
        limits.at_most(len(after.slots), limits.SLOTS, "places in a scene's order")
        _save(action, scene, after)
        action.events += [JoinedScene(sheet.who) for sheet in named]


class LeaveScene(Value, frozen=True, tag="scene_leave"):
    character: str | None = None

    def perform(self, action: Action) -> None:
        scene = scenes.require(action)
        cast, named = scenes.cast_of(action, scene), _movers(action, self.character)
        leaving = [sheet for sheet in named if sheet.id in cast]
        if not leaving:
            raise Refusal(f"{listed([sheet.name for sheet in named])}: not in the scene.")
        after = turns.leave(scene, {sheet.id for sheet in leaving})
        _save(action, scene, after)
        action.events += [LeftScene(sheet.who) for sheet in leaving]
        up = after.slot(after.turn)
        if up and not up.members and up != scene.slot(scene.turn):
            _pass_turn(action, after, scenes.cast_of(action, after))


class NextTurn(Value, frozen=True, tag="scene_next"):
    # From the board's button: the turn that it was showing.
    seen: str | None = None

    def perform(self, action: Action) -> None:
        scene = scenes.require(action)
        cast = scenes.cast_of(action, scene)
        if self.seen not in (None, scenes.turn_mark(scene, cast)):
            raise Refusal("That turn has already passed. If the board is stuck, use /scene next.")
        if not action.is_gm:
            _require_turn(action, scene, cast)
        elif not cast:
            raise Refusal("Nobody has joined the scene yet. Try /scene join character:party.")
        hidden = turns.following(scene, cast, action.rules)[1] if action.is_gm else []
        if not hidden:
            _pass_turn(action, scene, cast)
            return
        # The board stays as it is, so the table can't tell that a turn went by.
        action.disclosure = "nothing"
        after = replace(scene, lurked=(*scene.lurked, hidden[0].id), passed=())
        _save(action, scene, turns.stepped(scene, after))
        action.events.append(TurnBegan(scenes.who_is(hidden[0], cast)))


class BackTurn(Value, frozen=True, tag="scene_back"):
    def perform(self, action: Action) -> None:
        require_gm(action, "step back")
        scene = scenes.require(action)
        if not scene.trail:
            raise Refusal("There is no earlier turn to step back to.")
        after, bled = turns.back(scene)
        _save(action, scene, after)
        if (after.round, after.turn) == (scene.round, scene.turn):
            action.disclosure = "nothing"
        action.events.append(SteppedBack(after.round))
        cast, slot = scenes.cast_of(action, after), after.slot(after.turn)
        if slot and turns.present(slot, cast):
            action.events.append(TurnResumed(scenes.who_is(slot, cast)))
        for sheet in filter(None, map(action.sheet, bled)):
            action.settle(sheet, replace(sheet, body_now=min(sheet.body_now + 1, sheet.body)))
            action.events.append(BleedingUndone(sheet.who))


def _save(action: Action, before: Scene | None, after: Scene | None) -> None:
    action.change("scene", action.caller.channel, before, after)


def _movers(action: Action, typed: str | None) -> list[Sheet]:
    if typed is None and action.is_gm and not lookup.owned(action):
        typed = lookup.PARTY
    named = [lookup.one_or_active(action, None)] if typed is None else lookup.several(action, typed)
    for sheet in named:
        require_control(action, sheet, "move them in or out of a scene")
    return named


def _require_turn(action: Action, scene: Scene, cast: Cast) -> None:
    """When nobody who can act has the turn, anyone in the scene may move it on."""
    slot = scene.slot(scene.turn)
    up = [s for s in turns.ready(slot, cast, action.rules) if not s.hidden] if slot else []
    if not any(map(action.owns, up or cast.values())):
        whose = f"It is {up[0].name}'s turn, and only their player" if up else "Only its players"
        raise Refusal(f"{whose} or a GM can move the scene on.")


def _pass_turn(action: Action, scene: Scene, cast: Cast) -> None:
    after, hidden = turns.following(scene, cast, action.rules)
    slot = after.slot(after.turn)
    if slot:
        action.events.append(TurnBegan(scenes.who_is(slot, cast)))
        action.called += [sheet.id for sheet in turns.ready(slot, cast, action.rules)]
    if after.round != scene.round:
        action.events.append(RoundBegan(after.round))
    bled = bleed(action, list(cast.values()), 1) if after.round > scene.round > 0 else []
    action.events += [UnseenTurn(scenes.who_is(lurker, cast)) for lurker in hidden]
    action.tell_gm = bool(hidden)
    after = replace(after, passed=tuple(lurker.id for lurker in hidden))
    _save(action, scene, turns.stepped(scene, after, bled))
