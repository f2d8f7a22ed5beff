"""Settings of the interpreter, for a process that runs one bot for months."""

import ctypes
import gc
import platform
import sys

# A command makes hundreds of short-lived objects, so the usual 700 would collect after each.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
# An answer changes threads dozens of times, and each time waits this long for one that is busy.
_SECONDS_BETWEEN_THREADS = 0.0005
# glibc's numbers for two of its settings.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def tune_process() -> None:
    # What is loaded by now stays for good, so the collector needn't keep visiting it.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(_SECONDS_BETWEEN_THREADS)
    if platform.libc_ver()[0] == "glibc":
        # Left alone, it raises these once a picture has been freed. Every socket read's buffer then
        # comes from the heap and leaves a hole there, and a file's megabytes are never given back.
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 128 * 1024)
        libc.mallopt(_M_TRIM_THRESHOLD, 1024 * 1024)
