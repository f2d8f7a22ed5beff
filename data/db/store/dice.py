"""The dice of one job, which may have to start again in the worker."""

from collections import deque
from random import Random

from data.db.connection import TooHeavy

_MOST_OUTSIDE_THE_WORKER = 2_000


class JobDice(Random):
    """A die that is cast stays cast. Rolling again would favour the outcomes that are less work."""

    def __init__(self, source: Random) -> None:
        self._source = source
        self._cast: list[tuple[int, int]] = []

    def randint(self, low: int, high: int) -> int:
        if len(self._cast) >= _MOST_OUTSIDE_THE_WORKER:
            raise TooHeavy
        self._cast.append((high, self._source.randint(low, high)))
        return self._cast[-1][1]

    def __reduce__(self) -> tuple[object, ...]:
        return _Replayed, (self._cast, self._source.getrandbits(256))


class _Replayed(Random):
    def __init__(self, cast: list[tuple[int, int]], seed: int) -> None:
        super().__init__(seed)
        self._cast = deque(cast)

    def randint(self, low: int, high: int) -> int:
        sides, face = self._cast.popleft() if self._cast else (0, 0)
        return face if sides == high else super().randint(low, high)
