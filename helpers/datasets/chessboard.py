"""An endless chessboard of unit squares, and balanced samples from parts of it."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from helpers.arrays import Array, Labels
from helpers.datasets.plane import Seed, square_colour


def squares(columns: Iterable[int], rows: Iterable[int]) -> Array:
    """Return the lower left corner of each square in a block, shape (squares, 2)."""
    return np.array(list(product(columns, rows)))


#: The squares that hold the training points.
BOARD = squares(range(4), range(4))
#: Left, right, bottom and top of the board with a ring two squares wide.
VIEW = (-2.0, 6.0, -2.0, 6.0)
_SURROUNDINGS = squares(range(-2, 6), range(-2, 6))
#: The squares of each test region.
REGIONS = {
    "board": BOARD,
    "corner": squares(range(4, 6), range(4, 6)),
    "other corner": squares(range(4, 6), range(-2, 0)),
    "side": squares(range(4, 6), range(4)),
    "ring": _SURROUNDINGS[((_SURROUNDINGS < 0) | (_SURROUNDINGS > 3)).any(axis=1)],
}


def sample(region: Array, n: int, seed: Seed) -> tuple[Array, Labels]:
    """Scatter n points as evenly as possible over a region's squares, half on each colour."""
    if n < 2 or n % 2:
        raise ValueError(f"A balanced sample needs a positive, even number of points, not {n}.")
    by_colour = [region[square_colour(region) == k] for k in (0, 1)]
    if not all(map(len, by_colour)):
        raise ValueError("A balanced sample needs a region with squares of both colours.")
    rng = np.random.default_rng(seed)
    corners = np.vstack([np.resize(rng.permutation(same), (n // 2, 2)) for same in by_colour])
    X = rng.permutation(corners) + rng.random((n, 2))
    return X, square_colour(X)


def waves(X: Array, period: float = 2.0) -> Array:
    """Replace each coordinate by its sine and cosine, so that points a period apart look alike."""
    angle = 2 * np.pi * X / period
    return np.hstack([np.sin(angle), np.cos(angle)])
