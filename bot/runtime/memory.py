"""Keeping the long-running process small."""

import ctypes
import gc
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE = 1 << 20  # More than a board's picture, so that a press maps no new pages.


def economise() -> None:
    """Call once, after the imports and before any thread starts."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        # Otherwise each worker thread keeps a heap of its own, as large as its largest job.
        libc.mallopt(_M_ARENA_MAX, 1)
        # Otherwise one large canvas raises both limits, and freed memory is no longer given back.
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE)
        libc.mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE)
    # Left out of garbage collection, the libraries no longer make full collections slow and rare.
    gc.freeze()
    gc.enable()
