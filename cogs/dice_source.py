"""The default dice."""

import os
from random import SystemRandom

_WORD = 2**16


class SystemDice(SystemRandom):
    """The system's randomness, fetched a block at a time.

    A system call for each die would hand the interpreter to another thread, die after die.
    """

    def __init__(self) -> None:
        super().__init__()
        self._words: list[int] = []

    def randint(self, a: int, b: int) -> int:
        sides = b - a + 1
        if not 0 < sides <= _WORD:
            return super().randint(a, b)
        while True:
            if not self._words:
                self._words = memoryview(os.urandom(1024)).cast("H").tolist()
            word = self._words.pop()
            # The last few words would favour the low faces.
            if word < _WORD - _WORD % sides:
                return a + word % sides
