"""The shape of a dice expression."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from rules.value import Value


class Number(Value, frozen=True):
    value: int


class Name(Value, frozen=True):
    text: str


class Count(Value, frozen=True):
    """Has dice count successes instead of adding up."""

    least: int
    # From this face a die counts twice. Zero is never.
    double: int = 0

    def worth(self, face: int) -> int:
        return (face >= self.least) + (0 < self.double <= face)


class Dice(Value, frozen=True):
    count: int
    sides: int = 6
    keep: int | None = None
    keep_lowest: bool = False
    explode: bool = False
    counts: Count | None = None


class Operation(Value, frozen=True):
    sign: str
    left: "Node"
    right: "Node"


Node: TypeAlias = Number | Name | Dice | Operation

# Untyped operands, because odds apply the same operators to whole distributions.
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}
_SHOWN = {"+": "+", "-": "−", "*": "×", "/": "/"}


def leaves(node: Node) -> Iterator[Number | Name | Dice]:
    if isinstance(node, Operation):
        yield from leaves(node.left)
        yield from leaves(node.right)
    else:
        yield node


def bounds(node: Node) -> tuple[int, int]:
    """The lowest and highest totals, explosions aside."""
    if isinstance(node, Operation):
        ends = bounds(node.right)
        totals = [OPERATORS[node.sign](a, b) for a in bounds(node.left) for b in ends]
        return min(totals), max(totals)
    if isinstance(node, Dice):
        kept = node.count if node.keep is None else node.keep
        worth = node.counts.worth if node.counts else int
        return kept * worth(1), kept * worth(node.sides)
    if isinstance(node, Number):
        return node.value, node.value
    raise ValueError(f"{node.text} has not been looked up")


def written(node: Node, binding: int = 0) -> str:
    """The expression in standard notation, which reads back as the same tree."""
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Name):
        return node.text
    if isinstance(node, Dice):
        keep = "" if node.keep is None else f"k{'l' if node.keep_lowest else 'h'}{node.keep}"
        counts = f">={node.counts.least}" if node.counts else ""
        double = f"double{node.counts.double}" if node.counts and node.counts.double else ""
        return f"{node.count}d{node.sides}{keep}{'!' * node.explode}{counts}{double}"
    own = _BINDING[node.sign]
    text = written(node.left, own) + _SHOWN[node.sign] + written(node.right, own + 1)
    return f"({text})" if own < binding else text
