"""ReLU units on one input between 0 and 1, seen as hinges."""

import numpy as np

from helpers.arrays import Array
from helpers.models.least_squares import ridge_by_svd
from helpers.models.network.activations import relu
from helpers.models.network.initializers import Initializer, glorot


def hinges(X: Array, kinks: Array) -> Array:
    """Return (n, kinks): a hidden layer whose unit j is flat up to kinks[j], then has slope 1."""
    return relu(X - kinks)


def solve_hinges(X: Array, y: Array, width: int, X_new: Array) -> Array:
    """Fix `width` evenly spaced hinges, find their weights by least squares, and predict X_new."""
    kinks = np.arange(width) / width
    weights, bias = ridge_by_svd(hinges(X, kinks), y, alpha=0)
    return hinges(X_new, kinks) @ weights + bias


def even_kinks(slope: float) -> Initializer:
    """Return a start whose first layer has evenly spaced kinks, each facing left or right."""

    def start(rng: np.random.Generator, layer: int, n_in: int, n_out: int) -> tuple[Array, Array]:
        if layer > 0:
            return glorot(rng, layer, n_in, n_out)
        W = slope * rng.choice([-1.0, 1.0], (1, n_out))
        return W, -W[0] * (np.arange(n_out) + 0.5) / n_out

    return start
