"""Pool to roll."""

from random import Random
from typing import Literal

from rules import limits
from rules.dice.pools import Pool, Source
from rules.dice.tree import OPERATORS, Dice, Node, Operation, bounds
from rules.errors import Refusal
from rules.value import Value

FACES_KEPT = 30


class Roll(Value, frozen=True):
    total: int
    notation: str = ""
    reading: str = ""
    source: Source = "rolled"
    # The first faces, in the order rolled. A dropped die is negative.
    faces: tuple[int, ...] = ()
    dice: int = 0
    flag: Literal["", "Fumble", "Fluke"] = ""


def roll(pool: Pool, rng: Random) -> Roll:
    faces: list[int] = []
    sizes: set[int] = set()
    total = max(-limits.TOTAL, min(_total(pool.tree, rng, faces, sizes), limits.TOTAL))
    flag = _flag(faces) if sizes == {6} else ""
    shown = tuple(faces[:FACES_KEPT])
    return Roll(total, pool.notation, pool.reading, pool.source, shown, len(faces), flag)


def _total(node: Node, rng: Random, faces: list[int], sizes: set[int]) -> int:
    """Adds what it throws to `faces`, and the kinds of die to `sizes`."""
    if isinstance(node, Dice):
        thrown = _throw(node, rng, limits.DICE - len(faces))
        faces += thrown
        sizes.add(0 if node.counts else node.sides)
        if node.counts:
            return sum(map(node.counts.worth, thrown))
        return sum(thrown) if node.keep is None else sum(face for face in thrown if face > 0)
    if isinstance(node, Operation):
        left, right = _total(node.left, rng, faces, sizes), _total(node.right, rng, faces, sizes)
        return int(OPERATORS[node.sign](left, right))
    return bounds(node)[0]


def _throw(dice: Dice, rng: Random, budget: int) -> list[int]:
    randint, sides = rng.randint, dice.sides
    faces = [randint(1, sides) for _ in range(dice.count)]
    owed = faces.count(sides) if dice.explode else 0
    while owed and len(faces) <= budget:
        faces.append(randint(1, sides))
        owed -= faces[-1] != sides
    if len(faces) > budget:
        raise Refusal(f"The dice exploded past the limit of {limits.DICE:,}. Roll fewer.")
    if dice.keep is not None:
        best_first = sorted(range(dice.count), key=faces.__getitem__, reverse=not dice.keep_lowest)
        for dropped in best_first[dice.keep :]:
            faces[dropped] *= -1
    return faces


def _flag(faces: list[int]) -> Literal["", "Fumble", "Fluke"]:
    shown = set(map(abs, faces)) if len(faces) >= 2 else None
    return "Fumble" if shown == {1} else "Fluke" if shown == {6} else ""
