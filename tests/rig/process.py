"""The bot's process."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.rig.standin import TOKEN

ROOT = Path(__file__).parents[2]
LAUNCH = Path(__file__).with_name("launch.py")


def settings(database, **others):
    """Every setting is given, so that a developer's own `.env` never comes into it."""
    lines = (ROOT / ".env.example").read_text().splitlines()
    blank = {line.partition("=")[0]: "" for line in lines if line[:1].isupper()}
    return blank | {"DISCORD_TOKEN": TOKEN, "DATABASE_PATH": str(database)} | others


class Process:
    def __init__(self, process):
        self.process = process
        self.log = ""
        self._grew = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        while chunk := await self.process.stdout.read(2**16):
            self.log += chunk.decode(errors="replace")
            self._grew.set()
        self._grew.set()

    async def logs(self, words, seconds=60):
        async with asyncio.timeout(seconds):
            while words not in self.log:
                assert not self._reader.done(), self.log
                self._grew.clear()
                await self._grew.wait()

    def children(self):
        """Their ids. Linux only."""
        found = []
        for file in Path(f"/proc/{self.process.pid}/task").glob("*/children"):
            with suppress(OSError):
                found += map(int, file.read_text().split())
        return found

    async def exit_code(self, seconds=60):
        async with asyncio.timeout(seconds):
            await self._reader
            return await self.process.wait()

    async def stop(self, how=signal.SIGTERM):
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        return await self.exit_code()


@asynccontextmanager
async def launched(
    port, environment, *arguments, script=ROOT / "bot.py", cwd=None, python=sys.executable
):
    inherited = {k: v for k, v in os.environ.items() if k not in settings("")}
    started = await asyncio.create_subprocess_exec(
        *(python, LAUNCH, str(port), script, *arguments),
        env=inherited | environment,
        cwd=cwd,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    process = Process(started)
    try:
        yield process
    finally:
        await process.stop(signal.SIGKILL)


@asynccontextmanager
async def running(standin, database, script=ROOT / "bot.py", **others):
    async with launched(standin.port, settings(database, **others), script=script) as process:
        await process.logs("has connected to Gateway")
        yield process


async def command_line(database, *arguments, **others):
    """Runs one of the offline commands. Returns its exit code and what it printed."""
    async with launched(0, settings(database, **others), *arguments) as process:
        return await process.exit_code(), process.log
