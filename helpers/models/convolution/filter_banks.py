"""Ways to get convolution filters without labels or gradients."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from helpers.arrays import Array
from helpers.models.prototypes import cosine, k_means

# (images, count, size, rng) -> filters of shape (count, size, size)
FilterBank = Callable[[Array, int, int, np.random.Generator], Array]
PATCHES = 20_000


def clustered_filters(images: Array, count: int, size: int, rng: np.random.Generator) -> Array:
    """Return the typical shapes among small patches of the images."""
    patches = whiten(sample_patches(images, size, rng))
    centres = k_means(patches, count, rng, distance=cosine)  # by shape, whatever the contrast
    return standardise(centres).reshape(count, size, size)


def random_filters(images: Array, count: int, size: int, rng: np.random.Generator) -> Array:
    """Return noise, without looking at the images."""
    return standardise(rng.normal(size=(count, size * size))).reshape(count, size, size)


def sample_patches(images: Array, size: int, rng: np.random.Generator) -> Array:
    """Cut out patches at random, subtract from each its mean, and drop the nearly blank ones."""
    windows = sliding_window_view(images, (size, size), axis=(1, 2))
    where = tuple(rng.integers(length, size=PATCHES) for length in windows.shape[:3])
    patches = windows[where].reshape(PATCHES, -1).astype(np.float64)
    patches -= patches.mean(axis=1, keepdims=True)
    contrast = np.vecdot(patches, patches)
    if not contrast.any():
        raise ValueError("The images are blank, so there are no shapes to make filters from.")
    return patches[contrast > 0.25 * contrast.mean()]


def whiten(patches: Array) -> Array:
    """Turn down the directions in which patches vary most, so that finer detail counts too."""
    variances, axes = np.linalg.eigh(patches.T @ patches / len(patches))
    floor = 0.3 * variances.mean()  # the faintest directions are noise, and must stay faint
    return patches @ (axes / np.sqrt(variances + floor)) @ axes.T


def standardise(rows: Array) -> Array:
    """Give each row mean 0, so that it ignores plain brightness, and length 1."""
    centred = rows - rows.mean(axis=1, keepdims=True)
    return (centred / np.linalg.norm(centred, axis=1, keepdims=True)).astype(np.float32)


FILTER_BANKS: dict[str, FilterBank] = {"k-means": clustered_filters, "random": random_filters}
