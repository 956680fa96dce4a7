"""Distances from each of n rows to each of k prototypes, as an (n, k) array."""

from collections.abc import Callable

import numpy as np

from helpers.arrays import Array, chunks, in_blocks

Distance = Callable[[Array, Array], Array]


def l1(X: Array, prototypes: Array) -> Array:
    """Sum of absolute differences, as x + p − 2 min(x, p), which needs one pass fewer."""
    dtype = np.result_type(X, prototypes, np.float32)
    P, origin = prototypes.astype(dtype), prototypes.mean(axis=0).astype(dtype)
    far = np.abs(origin).max() > 10 * np.abs(P - origin).max()  # then the terms would cancel
    P = P - origin if far else P
    # Broadcasting all rows at once is limited by memory traffic; a block stays in cache.
    rows = max(1, min(len(X), 2**18 // P[0].nbytes, 2**23 // P.nbytes))
    tiles, ones = np.repeat(P[:, None], rows, axis=1), np.ones(X.shape[1], dtype)
    shared, totals = np.empty((len(P), len(X)), dtype), np.empty(len(X), dtype)
    buffer = np.empty_like(tiles[0])
    for part in chunks(len(X), rows):
        block = X[part] - origin if far else X[part]
        totals[part], smaller = block @ ones, buffer[: len(block)]
        for tile, out in zip(tiles[:, : len(block)], shared[:, part]):
            np.dot(np.minimum(block, tile, out=smaller), ones, out=out)
    return np.maximum(totals + (P @ ones)[:, None] - 2 * shared, 0).T


def squared_l2(X: Array, prototypes: Array) -> Array:
    """Sum of squared differences, as |x|² − 2 x·p + |p|², so that one matrix product does it."""
    origin = prototypes.mean(axis=0)  # far from the origin the three terms would cancel
    P = prototypes - origin
    lengths = np.vecdot(P, P)

    def squares(rows: Array) -> Array:
        B = rows - origin
        return np.maximum(np.vecdot(B, B)[:, None] - 2 * (B @ P.T) + lengths, 0)

    return in_blocks(squares, X, 256)


def l2(X: Array, prototypes: Array) -> Array:
    """Straight-line distance."""
    return np.sqrt(squared_l2(X, prototypes))


def cosine(X: Array, prototypes: Array) -> Array:
    """One minus the cosine of the angle; a blank row is at distance 1 from everything."""
    lengths = np.outer(np.sqrt(np.vecdot(X, X)), np.linalg.norm(prototypes, axis=1))
    return 1 - X @ prototypes.T / np.where(lengths > 0, lengths, 1)


DISTANCES: dict[str, Distance] = {"l1": l1, "l2": l2, "cosine": cosine}
