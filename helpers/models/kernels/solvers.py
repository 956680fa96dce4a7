"""Find the coefficients a of f(x) = Σ a_i k(x_i, x), over every row or over a few landmarks."""

import numpy as np

from helpers.arrays import Array, chunks, in_blocks
from helpers.models.base import check_square_fits
from helpers.models.kernels.functions import Kernel
from helpers.models.least_squares import (
    IllConditionedError,
    Solver,
    StreamingRidge,
    solve_in_place,
    solve_ridge,
)


def finite(values: Array) -> Array:
    """Return values that came from a kernel, unless it overflowed."""
    if not np.isfinite(values).all():
        raise IllConditionedError("The kernel overflowed. Scale the inputs down.")
    return values


def gram_matrix(kernel: Kernel, X: Array, advice: str = "Use fewer rows.") -> Array:
    """Return kernel(X, X), computing each pair once and holding only one such matrix."""
    check_square_fits(len(X), X.itemsize, advice)
    corner = kernel.matrix(X[:32], X[:32])
    if np.abs(corner - corner.T).max() > 1e-3 * np.abs(corner).max():
        raise ValueError("This is not a kernel: k(x, z) differs from k(z, x).")
    K = np.empty((len(X), len(X)), X.dtype)
    tiles = list(chunks(len(X), 1000))
    for index, columns in enumerate(tiles):
        similarities = kernel.against(X[columns])
        for rows in tiles[index:]:
            tile = finite(similarities(X[rows]))
            K[rows, columns], K[columns, rows] = tile, tile.T
    return K


def kernel_times(kernel: Kernel, X: Array, Z: Array, right: Array) -> Array:
    """Return kernel(X, Z) @ right without ever holding the whole kernel matrix."""
    similarities, size = kernel.against(Z), max(256, 2**22 // len(Z))
    return finite(in_blocks(lambda rows: similarities(rows) @ right, X, size))


def draw_landmarks(n_rows: int, count: int, seed: int | None) -> Array:
    """Return the indices, in order, of `count` different rows, or of all if there are fewer."""
    return np.sort(np.random.default_rng(seed).choice(n_rows, min(count, n_rows), replace=False))


def whitener(K: Array) -> Array:
    """Return W with WᵀKW = I, leaving out the directions in which K is zero up to rounding."""
    values, vectors = np.linalg.eigh(K)
    if values[-1] <= 0 or values[0] < -1e-6 * values[-1]:
        raise IllConditionedError(
            f"The eigenvalues of the matrix run from {values[0]:.3g} to {values[-1]:.3g}, so "
            "this similarity is zero everywhere or is not a kernel."
        )
    kept = values > 1e-12 * values[-1]
    return vectors[:, kept] / np.sqrt(values[kept])


def exact(kernel: Kernel, X: Array, Y: Array, alpha: float, solver: Solver | None) -> Array:
    """Solve (K + alpha·I) a = Y."""
    advice = "Pass n_landmarks=2000, say, for Nyström's approximation, or use fewer rows."
    return solve_ridge(gram_matrix(kernel, X, advice), Y, alpha, solver, overwrite=True)


def nystrom(
    kernel: Kernel,
    X: Array,
    Y: Array,
    landmarks: Array,
    alpha: float,
    solver: Solver | None,
    careful: bool,
) -> Array:
    """Minimise |kernel(X, landmarks) a − Y|² + alpha·aᵀKa, with K the landmarks' own matrix.

    Similarities to close landmarks are nearly the same feature. The `careful` way whitens them
    first, which mends that and triples the work.
    """
    check_square_fits(len(landmarks), 48 if careful else 2 * X.itemsize + 8, "Use fewer landmarks.")
    basis = whitener(gram_matrix(kernel, landmarks)) if careful else None
    similarities, sums = kernel.against(landmarks), StreamingRidge()

    def features(rows: Array) -> Array:
        K = finite(similarities(rows))
        return K if basis is None else K @ basis

    for rows in chunks(len(X), 2048):
        sums.add(features(X[rows]), Y[rows])
    if basis is None:
        K = gram_matrix(kernel, landmarks)
        return solve_in_place(sums, alpha, solver, intercept=False, penalty=K)[0]
    return basis @ solve_in_place(sums, alpha, solver, intercept=False, penalty=None)[0]
