"""The regression problem of the opening chapters: a tilted plane with a twist in it."""

import numpy as np

from helpers.arrays import Array

#: Left, right, bottom and top of the square of inputs.
EXTENT = (-2.0, 2.0, -2.0, 2.0)
#: The standard deviation of the noise.
NOISE = 0.5


def true_surface(X: Array, twist: float = 0.5) -> Array:
    """The rule that a model has to discover."""
    x1, x2 = X.T
    return 1.5 * x1 - x2 + twist * x1 * x2


def twisted_plane(n: int, seed: int, twist: float = 0.5) -> tuple[Array, Array]:
    """Return n random inputs between -2 and 2, shape (n, 2), and their noisy targets."""
    rng = np.random.default_rng(seed)
    X = rng.uniform(-2, 2, (n, 2))
    return X, true_surface(X, twist) + rng.normal(0, NOISE, n)
