"""Heavy computing, in the worker process. Servers take turns at it."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from data.worker.process import Worker
from rules.errors import Refusal

_T = TypeVar("_T")
_P = ParamSpec("_P")

# One for the whole process, however many bots it runs.
_WORKER = Worker()
_WAITER = ThreadPoolExecutor(1, "worker")
_WAITING_FOR_ONE_SERVER = 25


class Computing:
    def __init__(self) -> None:
        self._waiting: Counter[int] = Counter()
        self._turns: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def run(
        self, server: int | None, job: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> _T:
        """A server has one job in the queue at a time, so others wait behind only that."""
        server = server or 0
        if self._waiting[server] >= _WAITING_FOR_ONE_SERVER:
            raise Refusal("I'm still working on this server's other questions. Try again shortly.")
        self._waiting[server] += 1
        try:
            async with self._turns[server]:
                return await asyncio.get_running_loop().run_in_executor(
                    _WAITER, _WORKER.run, partial(job, *args, **kwargs)
                )
        finally:
            self._waiting[server] -= 1
            if not self._waiting[server]:
                del self._waiting[server], self._turns[server]
