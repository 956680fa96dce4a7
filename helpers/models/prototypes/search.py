"""The exact nearest neighbour, without measuring most of the distances in full."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels, in_blocks
from helpers.models.base import check_features, check_same_columns, columns_of

SHADOW_DIMENSIONS = 128


def nearest_rows(X: ArrayLike, stored: ArrayLike) -> Labels:
    """Return, for each row of X, the index of the stored row that is nearest by L2.

    Two shadows (projections) are never further apart than the rows that cast them. So one full
    distance rules out every stored row whose shadow is further away than that. This saves most
    when a few directions hold most of the spread, as they do for images.
    """
    check_same_columns(columns_of(X), columns_of(stored))
    X, stored = check_features(X), check_features(stored)
    if X.shape[1] != stored.shape[1]:
        raise ValueError(f"X has {X.shape[1]} features, but the stored rows {stored.shape[1]}.")
    sample = stored[:: 1 + len(stored) // 1000]
    origin = sample.mean(axis=0)
    axes = np.linalg.svd(sample - origin, full_matrices=False).Vh[:SHADOW_DIMENSIONS].T
    shadows = in_blocks(lambda rows: (rows - origin) @ axes, stored, 1024)
    lengths = np.vecdot(shadows, shadows)

    def nearest(queries: Array) -> Labels:
        cast = (queries - origin) @ axes
        bounds = -2 * cast @ shadows.T
        bounds += lengths  # squared distances between shadows, less each query's own length
        found = []
        for x, bound, length in zip(queries, bounds, np.vecdot(cast, cast)):
            reach = np.sum((x - stored[bound.argmin()]) ** 2)
            slack = 1e-4 * (length + reach)  # for rounding
            candidates = np.flatnonzero(bound <= max(reach - length, bound.min()) + slack)
            gaps = stored[candidates] - x
            found.append(candidates[np.vecdot(gaps, gaps).argmin()])
        return np.array(found)

    return in_blocks(nearest, X, 128)
