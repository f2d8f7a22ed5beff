"""The long version of the fault tests. Usage: python -m bench.faults [KILLS]"""

import asyncio
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.rig.crashes import survive_kills, survive_long_writes
from tests.rig.process import ROOT
from tests.rig.standin import StandIn


async def kills(count):
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(servers=2) as standin:
            answered, again = await survive_kills(
                standin, Path(folder) / "game.db", count, Random(9)
            )
        async with StandIn() as standin:
            states = ["open", "sealed", "sealed"] * (count // 15)
            caught = await survive_long_writes(standin, Path(folder) / "long.db", states, Random(9))
    print(f"{len(states)} kills of long writes, {caught} of them halfway: each whole or not at all")
    print(f"{count} kills: {answered:,} answered hits all stored; {again:,} cut off, sent again")


def main():
    asyncio.run(kills(int(sys.argv[1]) if sys.argv[1:] else 200))
    suites = ("tests/process/test_faults.py", "tests/cogs/games/test_random_games.py")
    longer = {"RANDOM_GAMES": "200"} | os.environ
    return subprocess.call([sys.executable, "-m", "pytest", "-q", *suites], cwd=ROOT, env=longer)


if __name__ == "__main__":
    sys.exit(main())
