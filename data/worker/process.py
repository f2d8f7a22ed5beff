"""A second process for heavy computing, which can be stopped when it takes too long or too much.

Jobs are functions of `data` or `rules`, which it imports as it meets them. It never opens the
database, so losing it loses nothing.
"""

import atexit
import gc
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from rules.errors import Refusal

_T = TypeVar("_T")

SECONDS = 20
MEGABYTES = 190
# Caches and freed memory add up, so past this it makes way for a new one.
_TIRED_MEGABYTES = 90
_TOO_MUCH = "That needs more time or memory than I allow one command. Try it smaller."


class Worker:
    """Started when it is first needed, and again after it has died."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        atexit.register(self.stop)

    def run(self, job: Callable[[], _T]) -> _T:
        """Blocks until it has the answer. The job has to be one that can be pickled."""
        with self._lock:
            process = self._running()
            assert process.stdin and process.stdout  # noqa: PT018
            watchdog = threading.Timer(SECONDS, process.kill)
            watchdog.start()
            try:
                pickle.dump(job, process.stdin)
                process.stdin.flush()
                outcome, is_tired = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                outcome, is_tired = Refusal(_TOO_MUCH), True
            finally:
                watchdog.cancel()
            if is_tired:
                self.stop()
        if isinstance(outcome, Exception):
            raise outcome
        result: _T = outcome
        return result

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError):
                process.__exit__(None, None, None)

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._process is None or self._process.poll() is not None:
            self.stop()
            # It has no use for the token, and Ctrl-C is for the bot to handle.
            env = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[2],
                env=env,
                start_new_session=True,
            )
        return self._process


def _serve() -> None:
    """Until the bot closes the pipe, however it ends."""
    _hold_back()
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        is_tired = False
        try:
            outcome = pickle.load(sys.stdin.buffer)()
        except Refusal as refusal:
            outcome = Refusal(str(refusal))
        except MemoryError:
            outcome, is_tired = Refusal(_TOO_MUCH), True
        except Exception:
            outcome, is_tired = RuntimeError(traceback.format_exc()), True
        pickle.dump((outcome, is_tired or _peak_megabytes() > _TIRED_MEGABYTES), sys.stdout.buffer)
        sys.stdout.buffer.flush()
        del outcome
        gc.collect()


if sys.platform == "win32":

    def _hold_back() -> None:
        """Windows has only the limit on time."""

    def _peak_megabytes() -> float:
        return 0

else:
    import resource

    def _hold_back() -> None:
        os.nice(10)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 10**6,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    def _peak_megabytes() -> float:
        with suppress(OSError, IndexError):
            return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1000
        return 0


if __name__ == "__main__":
    _serve()
