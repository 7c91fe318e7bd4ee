"""Keeping the long-running process small."""

import ctypes
import gc
import platform

_M_ARENA_MAX = -8


def economise() -> None:
    """Call once, after the imports and before any thread starts."""
    if platform.libc_ver()[0] == "glibc":
        # Otherwise each worker thread keeps a heap of its own, as large as its largest job.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    # Left out of garbage collection, the libraries no longer make full collections slow and rare.
    gc.collect()
    gc.freeze()
