"""What the process benchmarks share."""

import gc
import itertools
import statistics
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

from tests.rig.process import ROOT, running
from tests.rig.standin import StandIn

BARE = ROOT / "bench/bare_bot.py"
# Enough GMs to stay under the rate limit, and few enough that the database soon knows them all.
_GMS = itertools.cycle(range(1001, 1801, 2))


class Subject:
    """One bot's process, with a Discord of its own."""

    def __init__(self, standin, process):
        self.standin, self.process = standin, process

    async def ask(self, command, **options):
        exchange = await self.standin.ask(command, **{"by": next(_GMS)} | options)
        if command != "setup":  # It has a second message still to come.
            del self.standin.exchanges[exchange.payload["id"]]
        answer = exchange.messages[0].get("content") or ""
        assert not answer.startswith(("🚫", "😵")), answer
        return exchange

    def megabytes(self):
        """With its worker."""
        total = 0
        for pid in (self.process.process.pid, *self.process.children()):
            with suppress(OSError, IndexError):
                total += int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])
        return total * 1024 / 1e6


@asynccontextmanager
async def subject(servers=1, script=ROOT / "bot.py", database=None):
    async with AsyncExitStack() as stack:
        database = database or Path(stack.enter_context(tempfile.TemporaryDirectory())) / "game.db"
        standin = await stack.enter_async_context(StandIn(servers))
        process = await stack.enter_async_context(
            running(standin, database, script, BACKUPS_KEPT="0")
        )
        await process.logs("Ready as")
        # The stand-in's own garbage collection shouldn't be counted against a bot.
        gc.freeze()
        yield Subject(standin, process)


async def medians(subjects, command, rounds=10, each=200, **options):
    """In milliseconds. The subjects take turns, so that the machine's moods affect them alike."""
    times = [[] for _ in subjects]
    for _ in range(rounds):
        for found, one in zip(times, subjects, strict=True):
            found += [(await one.ask(command, **options)).latency * 1000 for _ in range(each)]
    return [statistics.median(found) for found in times]
