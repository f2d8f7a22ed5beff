"""A pool's exact distribution, and what it would cost to work out."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias, cast

import icepool

from rules.dice.pools import Pool
from rules.dice.tree import OPERATORS, Dice, Node, Operation, bounds, leaves
from rules.errors import Refusal
from rules.value import Value

Die: TypeAlias = "icepool.Die[int]"

# In steps of about a microsecond. The estimate comes first, since icepool can't be interrupted.
BUDGET = 1_500_000
# An exploding die is followed until the rest of its chain is rarer than one in this many.
EXPLOSION_CUTOFF = 10_000


class Budget:
    def __init__(self) -> None:
        self.left = BUDGET

    def afford(self, steps: int) -> None:
        if steps > self.left:
            raise Refusal(
                "Working that out exactly would pass my limit of about a second. "
                "Use fewer or smaller dice, fewer targets or times, or name a location."
            )

    def spend(self, steps: int) -> None:
        self.afford(steps)
        self.left -= steps


class RollOdds(Value, frozen=True):
    mean: Fraction
    # The chance of each total or more, from the lowest total up.
    at_least: tuple[tuple[int, Fraction], ...]
    # Against another pool: the chances of winning, tying and losing.
    contest: tuple[Fraction, Fraction, Fraction] | None
    cut_off: bool


def roll_odds(pool: Pool, against: Pool | None) -> RollOdds:
    budget = Budget()
    budget.spend(cost(pool.tree) + 8 * spread(pool.tree))
    if against:
        budget.spend(cost(against.tree) + spread(pool.tree) * spread(against.tree))
    die, contest = distribution(pool.tree), None
    if against:
        lead = die - distribution(against.tree)
        contest = lead.probability(">", 0), lead.probability(0), lead.probability("<", 0)
    at_least = tuple(zip(die.outcomes(), die.probabilities(">="), strict=True))
    return RollOdds(Fraction(die.mean()), at_least, contest, explodes(pool, against))


def explodes(*pools: Pool | None) -> bool:
    parts = (part for pool in pools if pool for part in leaves(pool.tree))
    return any(isinstance(part, Dice) and part.explode for part in parts)


@lru_cache(maxsize=64)
def distribution(node: Node) -> Die:
    if isinstance(node, Operation):
        result: Die = OPERATORS[node.sign](distribution(node.left), distribution(node.right))
        return result
    if not isinstance(node, Dice) or not node.count or node.keep == 0:
        return icepool.Die([bounds(node)[0]])
    # Built afresh, because icepool's shared dice keep every sum ever asked of them.
    die: Die = icepool.Die(
        [*map(node.counts.worth if node.counts else int, range(1, node.sides + 1))]
    )
    if node.keep is None:
        return node.count @ (die.explode(depth=_depth(node)) if node.explode else die)
    kept = die.pool(node.count)
    return cast(
        Die, (kept.lowest(node.keep) if node.keep_lowest else kept.highest(node.keep)).sum()
    )


def spread(node: Node) -> int:
    """No fewer than the number of different totals."""
    if isinstance(node, Operation):
        left, right = spread(node.left), spread(node.right)
        plain = all(isinstance(part, Dice) for part in (node.left, node.right))
        return left + right if plain and node.sign in "+-" else min(left * right, _width(node))
    if isinstance(node, Dice):
        return (node.count if node.keep is None else node.keep) * (_faces(node) - 1) + 1
    return 1


def cost(node: Node) -> int:
    if isinstance(node, Operation):
        return cost(node.left) + cost(node.right) + spread(node.left) * spread(node.right)
    if not isinstance(node, Dice):
        return 0
    if node.keep is not None:
        return 3 * node.sides * node.count * node.count * spread(node) // 2 + 50 * node.sides
    return spread(node) ** 2 * (node.count > 1) // 2 + 10 * _faces(node) * (1 + _depth(node))


def _width(node: Node) -> int:
    low, high = bounds(node)
    stretch = max((1 + _depth(part) for part in leaves(node) if isinstance(part, Dice)), default=1)
    return (high - low + 1) * stretch**2


def _depth(dice: Dice) -> int:
    return math.ceil(math.log(EXPLOSION_CUTOFF, dice.sides)) - 1 if dice.explode else 0


def _faces(dice: Dice) -> int:
    return 3 if dice.counts else dice.sides * (1 + _depth(dice))
