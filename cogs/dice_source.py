"""The default dice."""

import os
from random import SystemRandom


class SystemDice(SystemRandom):
    """The system's randomness, fetched a block at a time.

    A system call for each die would hand the interpreter to another thread, die after die.
    """

    def __init__(self) -> None:
        super().__init__()
        self._words: list[int] = []

    def getrandbits(self, k: int) -> int:
        if k > 16:
            return super().getrandbits(k)
        if not self._words:
            self._words = memoryview(os.urandom(1024)).cast("H").tolist()
        return self._words.pop() >> (16 - k)
