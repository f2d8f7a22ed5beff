"""Parse, roll and format against the `d20` package, on the same random source."""

import random
import timeit

import d20

from cogs.render.words import rolls
from rules.dice import parser, pools
from rules.dice.roller import roll


def ours(text):
    return rolls.line("Roll", roll(pools.read_pool(text), random))


def theirs(text, roller=d20.Roller()):  # noqa: B008 - one roller, as d20's own `roll` has
    return str(roller.roll(text))


def ours_cold(text):
    parser.parse.cache_clear()
    pools.read_pool.cache_clear()
    return ours(text)


def theirs_cold(text, roller=d20.Roller()):  # noqa: B008
    roller._parse_cache.clear()
    return str(roller.roll(text))


def microseconds(work, text):
    return min(timeit.repeat(lambda: work(text), number=1000, repeat=7)) * 1000


def main():
    for text in ("5d6", "4d6kh3+2", "100d6"):
        for label, pair in (("cached", (ours, theirs)), ("first time", (ours_cold, theirs_cold))):
            mine, other = (microseconds(work, text) for work in pair)
            print(
                f"{text}, {label}: {mine:.1f} us against {other:.1f} us, {other / mine:.1f}x faster"
            )


if __name__ == "__main__":
    main()
