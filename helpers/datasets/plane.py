"""Seeded problems with two inputs, small enough to draw. All lie within about ±6.

Each generator takes (n, noise, seed) and returns X of shape (n, 2) and y, in random order.
Classes are 0 and 1, equally common. `noise` is the standard deviation by which each point is
moved after it has been given its target. The problems follow those of TensorFlow Playground.
"""

from collections.abc import Callable

import numpy as np

from helpers.arrays import Array

Seed = int | np.random.Generator
Problem = Callable[[int, float, Seed], tuple[Array, Array]]
#: Left, right, bottom and top of the square of inputs.
EXTENT = (-6.0, 6.0, -6.0, 6.0)
RADIUS = 5.0


def grid_points(extent: tuple[float, float, float, float] = EXTENT, side: int = 100) -> Array:
    """Return the centres of side × side cells that tile (left, right, bottom, top).

    Values at these points, reshaped to (side, side), are an image with row 0 lowest.
    """
    left, right, bottom, top = extent
    steps = (np.arange(side) + 0.5) / side
    x1, x2 = np.meshgrid(left + (right - left) * steps, bottom + (top - bottom) * steps)
    return np.column_stack([x1.ravel(), x2.ravel()])


def blobs(n: int = 500, noise: float = 0.0, seed: Seed = 0) -> tuple[Array, Array]:
    """Two round clouds that a straight line separates."""
    rng, y = _labels(n, seed)
    return _shaken(rng.normal(4 * y[:, None] - 2, 0.7, (n, 2)), noise, rng), y


def doughnut(n: int = 500, noise: float = 0.0, seed: Seed = 0) -> tuple[Array, Array]:
    """A disc (class 1) inside a ring (class 0)."""
    rng, y = _labels(n, seed)
    radius = np.where(y == 1, rng.uniform(0, 2.5, n), rng.uniform(3.5, RADIUS, n))
    return _shaken(_polar(radius, rng.uniform(0, 2 * np.pi, n)), noise, rng), y


def xor(n: int = 500, noise: float = 0.0, seed: Seed = 0) -> tuple[Array, Array]:
    """Four quadrants, a little apart: class 1 where exactly one input is positive."""
    rng, y = _labels(n, seed)
    sign = rng.choice([-1, 1], n)
    signs = np.column_stack([sign, sign * (1 - 2 * y)])
    return _shaken(signs * rng.uniform(0.3, RADIUS, (n, 2)), noise, rng), y


def spiral(
    n: int = 500, noise: float = 0.0, seed: Seed = 0, turns: float = 1.75
) -> tuple[Array, Array]:
    """Two arms, one for each class, that wind out from the origin."""
    rng, y = _labels(n, seed)
    along = rng.random(n)
    return _shaken(_polar(RADIUS * along, np.pi * (2 * turns * along + y)), noise, rng), y


def square_colour(X: Array, width: float = 1.0) -> Array:
    """Return 0 or 1 for each point of an endless chessboard with a corner at the origin."""
    return (np.floor(X / width).sum(axis=1) % 2).astype(int)


def chessboard(
    n: int = 500, noise: float = 0.0, seed: Seed = 0, squares: int = 4
) -> tuple[Array, Array]:
    """A board of squares × squares that covers ±5, with class 0 in the lower left corner."""
    if squares < 2:
        raise ValueError(f"A chessboard needs at least 2 squares a side, not {squares}.")
    rng, y = _labels(n, seed)
    corners = np.argwhere(np.ones((squares, squares)))
    dark, light = (rng.choice(corners[square_colour(corners) == k], n) for k in (0, 1))
    board = np.where(y[:, None] == 1, light, dark) + rng.random((n, 2))
    return _shaken(RADIUS * (2 * board / squares - 1), noise, rng), y


def slope(n: int = 500, noise: float = 0.0, seed: Seed = 0) -> tuple[Array, Array]:
    """Regression: a tilted plane, from −1 in one corner to 1 in the opposite one."""
    rng, X = _scattered(n, seed)
    return _shaken(X, noise, rng), X.sum(axis=1) / 12


def bumps(n: int = 500, noise: float = 0.0, seed: Seed = 0) -> tuple[Array, Array]:
    """Regression: three hills of height about 1 that alternate with three hollows."""
    rng, X = _scattered(n, seed)
    centres = np.array([[x1, x2] for x1 in (-4, 0, 4) for x2 in (-2.5, 2.5)])
    closeness = np.exp(-((X[:, None] - centres) ** 2).sum(axis=2) / 2)  # (n, 6)
    return _shaken(X, noise, rng), closeness @ [-1, 1, 1, -1, -1, 1]


def _labels(n: int, seed: Seed) -> tuple[np.random.Generator, Array]:
    rng = np.random.default_rng(seed)
    return rng, rng.permutation(n) % 2


def _scattered(n: int, seed: Seed) -> tuple[np.random.Generator, Array]:
    rng = np.random.default_rng(seed)
    return rng, rng.uniform(*EXTENT[:2], (n, 2))


def _polar(radius: Array, angle: Array) -> Array:
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])


def _shaken(X: Array, noise: float, rng: np.random.Generator) -> Array:
    if not noise >= 0:
        raise ValueError(f"noise is a standard deviation, so it cannot be {noise}.")
    return X + noise * rng.normal(size=X.shape)
