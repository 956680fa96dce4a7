"""Names for the kinds of array that the course passes around, and work on a few rows at a time."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Labels = NDArray[Any]


def chunks(n_rows: int, size: int) -> Iterator[slice]:
    """Cut range(n_rows) into slices of at most `size` rows."""
    return (slice(start, min(start + size, n_rows)) for start in range(0, n_rows, size))


def in_blocks(function: Callable[[Array], Array], rows: Array, size: int) -> Array:
    """Return function(rows), computed `size` rows at a time so that its working stays small."""
    first = function(rows[:size])
    if len(rows) <= size:
        return first
    result = np.empty((len(rows), *first.shape[1:]), first.dtype)
    for block in chunks(len(rows), size):
        result[block] = function(rows[block]) if block.start else first
    return result
