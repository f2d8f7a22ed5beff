"""Settings of the interpreter, for a process that runs one bot for months."""

import gc
import sys

# A command makes hundreds of short-lived objects, so the usual 700 would collect after each.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
# An answer changes threads dozens of times, and each time waits this long for one that is busy.
_SECONDS_BETWEEN_THREADS = 0.0005


def tune_process() -> None:
    # What is loaded by now stays for good, so the collector needn't keep visiting it.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(_SECONDS_BETWEEN_THREADS)
