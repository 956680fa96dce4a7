"""Carries trained torch networks into a lab, and runs their layers there in NumPy."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from helpers.arrays import Array
from helpers.models.network import relu


def packed(name: str, arrays: Iterable[Array], levels: int = 127) -> dict[str, Array]:
    """Round each array to `levels` steps on either side of zero, to keep the download small."""
    arrays, dtype = list(arrays), np.min_scalar_type(-levels - 1)
    steps = np.array([np.abs(array).max() or 1.0 for array in arrays]) / levels
    rounded = {f"{name} {k}": np.round(a / steps[k]).astype(dtype) for k, a in enumerate(arrays)}
    return rounded | {f"{name} steps": steps}


def unpacked(name: str, saved: Mapping[str, Array]) -> list[Array]:
    """Return the arrays that were `packed` under this name, in order."""
    steps = saved[f"{name} steps"].astype(np.float32)
    return [saved[f"{name} {k}"] * step for k, step in enumerate(steps)]


def dense(x: Array, weights: Sequence[Array]) -> Array:
    """Apply linear layers, given as W, b, W, b, ..., with a ReLU between each and the next."""
    z = x @ weights[0].T + weights[1]
    return dense(relu(z), weights[2:]) if len(weights) > 2 else z


def conv_layer(maps: Array, filters: Array, bias: Array, padding: int, stride: int = 1) -> Array:
    """Slide filters (out, in, k, k) over maps (in, height, width), as torch's Conv2d does."""
    size = filters.shape[-1]
    padded = np.pad(maps, [(0, 0), (padding, padding), (padding, padding)])
    patches = sliding_window_view(padded, (size, size), axis=(1, 2))[:, ::stride, ::stride]
    return np.tensordot(filters, patches, ([1, 2, 3], [0, 3, 4])) + bias[:, None, None]


def max_pool(maps: Array, size: int) -> Array:
    """Keep the largest value of each size × size block, in maps whose side it divides."""
    blocks = maps.shape[1] // size
    return maps.reshape(len(maps), blocks, size, blocks, size).max(axis=(2, 4))
