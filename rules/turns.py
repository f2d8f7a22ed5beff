"""What happens as turns pass: who is up next, who bleeds, and taking a step back."""

from collections.abc import Iterable, Sequence

from rules import body
from rules.changes.scenes import RoundBegan, SteppedBack, TurnBegan, TurnResumed, UnseenTurn
from rules.changes.sheets import Bled, BleedingUndone
from rules.errors import Refusal
from rules.events import Event, Harm
from rules.house import HouseRules
from rules.scene import Cast, Scene, Slot, back, following, ready, stepped, who_is
from rules.sheet import Sheet
from rules.value import Value, replace


class Move(Value, frozen=True):
    """One step of a scene."""

    scene: Scene
    events: tuple[Event, ...]
    # The sheets that it changes.
    sheets: tuple[Sheet, ...] = ()
    # The table's view of the scene is the same as before.
    unseen: bool = False


def bleed(sheets: Iterable[Sheet], turns: int, rules: HouseRules) -> list[Harm]:
    """For those who do."""
    bled = ((s, body.bleed(s, turns, rules)) for s in sheets if body.is_bleeding(s, rules))
    return [
        Harm(new, (Bled(old.who, (old.body_now, new.body_now)),)) for old, new in bled if new != old
    ]


def pass_turn(scene: Scene, cast: Cast, rules: HouseRules) -> Move:
    """On to the next turn that the table can see. Each completed round is a turn of bleeding."""
    after, hidden = following(scene, cast, rules)
    slot = after.slot(after.turn)
    events: list[Event] = [TurnBegan(who_is(slot, cast))] if slot else []
    if after.round != scene.round:
        events.append(RoundBegan(after.round))
    bled = bleed(cast.values(), 1, rules) if after.round > scene.round > 0 else []
    events += [event for harm in bled for event in harm.events]
    events += [UnseenTurn(who_is(lurker, cast)) for lurker in hidden]
    after = replace(after, passed=_owed(scene, hidden))
    return Move(
        stepped(scene, after, [harm.sheet.id for harm in bled]),
        tuple(events),
        tuple(harm.sheet for harm in bled),
    )


def next_turn(scene: Scene, cast: Cast, rules: HouseRules) -> Move:
    """As the GM passes it, which stops at a hidden character's turn."""
    hidden = following(scene, cast, rules)[1]
    if not hidden:
        return pass_turn(scene, cast, rules)
    after = replace(scene, lurked=(*scene.lurked, hidden[0].id), passed=_owed(scene, hidden[:1]))
    return Move(stepped(scene, after), (TurnBegan(who_is(hidden[0], cast)),), unseen=True)


def unplayed(scene: Scene, cast: Cast, rules: HouseRules) -> list[Slot]:
    """Those whose unseen turn waits for the GM, if they can still take it."""
    slots = filter(None, map(scene.slot, scene.passed))
    return [slot for slot in slots if any(sheet.hidden for sheet in ready(slot, cast, rules))]


def spread_over(attackers: int, targets: Sequence[Sheet], scene: Scene) -> list[Sheet]:
    """As many targets as there are attackers, starting one further along each round."""
    start = (scene.round + (scene.turn or 0)) % len(targets)
    return [*targets[start:], *targets[:start]][:attackers]


def step_back(scene: Scene, cast: Cast, rules: HouseRules) -> Move:
    """`cast` includes those who bled in the step and have since left."""
    if not scene.trail:
        raise Refusal("There is no earlier turn to step back to.")
    after, bled = back(scene)
    events: list[Event] = [SteppedBack(after.round)]
    slot = after.slot(after.turn)
    if slot and ready(slot, cast, rules):
        events.append(TurnResumed(who_is(slot, cast)))
    # Not those who have since been repaired or revived.
    owed = [cast[number] for number in bled if number in cast and cast[number].body_now < 0]
    return Move(
        after,
        (*events, *(BleedingUndone(sheet.who) for sheet in owed)),
        tuple(
            replace(sheet, body_now=min(body.bleed(sheet, -1, rules).body_now, 0)) for sheet in owed
        ),
        unseen=(after.round, after.turn) == (scene.round, scene.turn),
    )


def _owed(scene: Scene, hidden: Sequence[Slot]) -> tuple[int, ...]:
    return tuple(dict.fromkeys((*scene.passed, *(slot.id for slot in hidden))))
