"""A scene: who acts in what order, and whose turn it is."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from rules import injury
from rules.house import HouseRules
from rules.sheet import Sheet, Who
from rules.state import is_helpless
from rules.text import fold
from rules.value import Value, replace

Cast: TypeAlias = Mapping[int, Sheet]
STEPS_REMEMBERED = 20


class Slot(Value, frozen=True):
    """One character, or a group that acts together. Ids rise in the order of joining."""

    id: int
    members: tuple[int, ...]
    group: str = ""
    run_by_gm: bool = False
    score: float = 0
    entered: bool = False


class Moment(Value, frozen=True):
    """Where the scene stood before one step, so that the step can be taken back."""

    round: int
    turn: int | None
    lurked: tuple[int, ...] = ()
    scores: tuple[tuple[int, float], ...] = ()
    bled: tuple[int, ...] = ()


class Scene(Value, frozen=True):
    name: str
    # The entry that started it.
    started: int
    # Zero until the first turn.
    round: int = 0
    # The slot that the table is told is up. It is never a hidden one when it is set.
    turn: int | None = None
    slots: tuple[Slot, ...] = ()
    # Hidden slots that have had their turn since `turn` began.
    lurked: tuple[int, ...] = ()
    # Hidden slots whose turn has come, and which the GM has yet to play.
    passed: tuple[int, ...] = ()
    trail: tuple[Moment, ...] = ()
    # Characters who have had their turn this round, and have since left or moved in the order.
    acted: tuple[int, ...] = ()
    # Attacks from the panel in this turn, where they don't end it.
    attacks: int = 0
    # Random, so that nothing can be worked out from a hash of the scene.
    salt: str = ""

    def slot(self, number: int | None) -> Slot | None:
        return next((slot for slot in self.slots if slot.id == number), None)


def initiative(sheet: Sheet, rules: HouseRules) -> float:
    system = rules.system
    now = dict(
        zip(map(fold, system.sheet.attributes), injury.attributes_now(sheet, rules), strict=True)
    )
    return round(
        sum(now[fold(name)] for name in system.rolls.initiative) / len(system.rolls.initiative), 2
    )


def present(slot: Slot, cast: Cast) -> list[Sheet]:
    return [cast[member] for member in slot.members if member in cast]


def ready(slot: Slot, cast: Cast, rules: HouseRules) -> list[Sheet]:
    """The dead, the unconscious and the away are skipped."""
    return [s for s in present(slot, cast) if not s.away and not is_helpless(s, rules)]


def who_is(slot: Slot, cast: Cast) -> Who:
    """A group goes by its name, and is hidden only if all of it is."""
    first = min(present(slot, cast), key=lambda sheet: sheet.hidden)
    return replace(first.who, name=slot.group or first.name)


def join(
    scene: Scene, newcomers: Sequence[Sheet], entered: float | None, cast: Cast, rules: HouseRules
) -> Scene:
    """Joining again keeps the slot and takes the new initiative."""
    slots = list(scene.slots)
    for sheet in newcomers:
        # A player character has a turn of their own, whatever group they are in.
        group = "" if sheet.kind == "player" else sheet.group
        shared = (s for s in slots if sheet.id in s.members or (group and s.group == group))
        number = max((slot.id for slot in slots), default=0) + 1
        old = next(shared, Slot(number, (), group, sheet.kind != "player"))
        new = replace(old, members=tuple(dict.fromkeys((*old.members, sheet.id))))
        if entered is not None:
            new = replace(new, score=entered, entered=True)
        elif sheet.id in old.members:
            new = replace(new, entered=False)
        slots = [slot for slot in slots if slot.id != old.id] + [_scored(new, cast, rules)]
    moved = {m for s in scene.slots for m in s.members if s.score != _score_of(s.id, slots)}
    return replace(scene, slots=_ordered(slots), acted=_having_acted(scene, moved))


def leave(scene: Scene, leaving: set[int]) -> Scene:
    """An emptied slot stays until the round ends, so that the turn can still pass on from it."""
    slots = (
        replace(s, members=tuple(m for m in s.members if m not in leaving)) for s in scene.slots
    )
    return replace(scene, slots=tuple(slots), acted=_having_acted(scene, leaving))


def following(scene: Scene, cast: Cast, rules: HouseRules) -> tuple[Scene, list[Slot]]:
    """The scene at the next turn that the table can see, and the hidden slots on the way there."""
    to_come = [s for s in scene.slots[_position(scene) :] if not {*s.members} & {*scene.acted}]
    turn, hidden = _first_seen(to_come if scene.round else (), cast, rules)
    after = replace(scene, lurked=(), attacks=0)
    if turn is None:
        # Initiative follows penalties, but only between rounds, so that nobody acts twice.
        slots = _ordered([_scored(s, cast, rules) for s in scene.slots if present(s, cast)])
        turn, opening = _first_seen(slots, cast, rules)
        hidden += opening if turn else []
        after = replace(after, round=scene.round + 1, slots=slots, acted=())
    return replace(after, turn=turn), [slot for slot in hidden if slot.id not in scene.lurked]


def stepped(before: Scene, after: Scene, bled: Sequence[int] = ()) -> Scene:
    scores = (
        tuple((slot.id, slot.score) for slot in before.slots) if after.round != before.round else ()
    )
    moment = Moment(before.round, before.turn, before.lurked, scores, tuple(bled))
    return replace(after, trail=(*before.trail, moment)[-STEPS_REMEMBERED:])


def back(scene: Scene) -> tuple[Scene, tuple[int, ...]]:
    """The scene one step earlier, and who bled in that step."""
    moment, scores = scene.trail[-1], dict(scene.trail[-1].scores)
    slots = _ordered([replace(s, score=scores.get(s.id, s.score)) for s in scene.slots])
    earlier = replace(scene, round=moment.round, turn=moment.turn, lurked=moment.lurked, passed=())
    attacks = scene.attacks * ((moment.round, moment.turn) == (scene.round, scene.turn))
    return replace(earlier, slots=slots, trail=scene.trail[:-1], attacks=attacks), moment.bled


def _position(scene: Scene) -> int:
    """How many slots have had their turn this round."""
    return next((n + 1 for n, slot in enumerate(scene.slots) if slot.id == scene.turn), 0)


def _having_acted(scene: Scene, movers: set[int]) -> tuple[int, ...]:
    done = {member for slot in scene.slots[: _position(scene)] for member in slot.members}
    return tuple(sorted({*scene.acted, *(done & movers)}))


def _score_of(number: int, slots: Sequence[Slot]) -> float:
    return next(slot.score for slot in slots if slot.id == number)


def _first_seen(
    slots: Sequence[Slot], cast: Cast, rules: HouseRules
) -> tuple[int | None, list[Slot]]:
    hidden: list[Slot] = []
    for slot in slots:
        acting = ready(slot, cast, rules)
        if any(not sheet.hidden for sheet in acting):
            return slot.id, hidden
        hidden += [slot] if acting else []
    return None, hidden


def _scored(slot: Slot, cast: Cast, rules: HouseRules) -> Slot:
    """A group is as quick as its quickest. Hidden members don't count, as the order is public."""
    members = present(slot, cast)
    members = [sheet for sheet in members if not sheet.hidden] or members
    living = [sheet for sheet in members if not is_helpless(sheet, rules)] or members
    if slot.entered or not living:
        return slot
    return replace(slot, score=max(initiative(sheet, rules) for sheet in living))


def _ordered(slots: Sequence[Slot]) -> tuple[Slot, ...]:
    """Highest first. A tie goes to the player, then to whoever joined first."""
    return tuple(sorted(slots, key=lambda slot: (-slot.score, slot.run_by_gm, slot.id)))
