"""A network's first weights: (rng, layer, n_in, n_out) -> W (n_in, n_out) and b (n_out,)."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from helpers.arrays import Array

Initializer = Callable[[Generator, int, int, int], tuple[Array, Array]]


def glorot(rng: Generator, layer: int, n_in: int, n_out: int) -> tuple[Array, Array]:
    """Draw weights and biases from a range that narrows as layers widen, as scikit-learn does."""
    reach = np.sqrt(6 / (n_in + n_out))
    return rng.uniform(-reach, reach, (n_in, n_out)), rng.uniform(-reach, reach, n_out)


def he(rng: Generator, layer: int, n_in: int, n_out: int) -> tuple[Array, Array]:
    """Draw Gaussian weights that keep a signal's size through ReLU layers; biases are 0."""
    return rng.normal(0, np.sqrt(2 / n_in), (n_in, n_out)), np.zeros(n_out)


def uniform(rng: Generator, layer: int, n_in: int, n_out: int) -> tuple[Array, Array]:
    """Draw weights from ±0.5 and set biases to 0.1, as TensorFlow Playground does."""
    return rng.uniform(-0.5, 0.5, (n_in, n_out)), np.full(n_out, 0.1)


INITIALIZERS: dict[str, Initializer] = {"glorot": glorot, "he": he, "uniform": uniform}
