"""Refuse a matrix that the machine cannot hold, before any time is spent on it."""

import os

ALWAYS_FITS = 2**28  # smaller jobs skip the question, so labs do not need psutil


def free_bytes() -> int:
    """Return the memory that is free. Binder and JupyterHub state a user's share in MEM_LIMIT."""
    import psutil

    free = int(psutil.virtual_memory().available)
    if share := os.environ.get("MEM_LIMIT"):
        return min(free, int(share) - int(psutil.Process().memory_info().rss))
    return free


def check_square_fits(side: int, bytes_per_entry: int, advice: str) -> None:
    """Raise MemoryError if work on a side × side matrix would take over 80% of free memory."""
    needed = side**2 * bytes_per_entry
    if needed > ALWAYS_FITS and needed > 0.8 * (free := free_bytes()):
        raise MemoryError(
            f"A {side:,} × {side:,} matrix needs {needed / 1e9:,.1f} GB, and this machine can "
            f"spare {0.8 * free / 1e9:,.1f} GB. {advice}"
        )
