"""Ridge regression's linear algebra: one guarded solve, and sums that grow chunk by chunk."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, chunks
from helpers.models.base import (
    check_features,
    check_number,
    check_same_columns,
    check_square_fits,
    check_targets,
    columns_of,
)

Solver = Callable[[Array, Array], Array]  # (A, B) -> A⁻¹B; it may overwrite A
LARGEST_ERROR = 0.01


class IllConditionedError(ValueError):
    """A linear system has no answer that rounding errors leave intact."""


def scipy_solver(A: Array, B: Array) -> Array:
    """Solve by Cholesky factorisation in A's own memory."""
    from scipy.linalg import cho_factor, cho_solve

    # A equals its transpose, which has the layout that LAPACK can overwrite without a copy.
    factor = cho_factor(A.T, lower=True, overwrite_a=True, check_finite=False)
    return cho_solve(factor, B, check_finite=False)


def numpy_solver(A: Array, B: Array) -> Array:
    """Solve with NumPy alone, for the browser. It is slower and copies A."""
    np.linalg.cholesky(A)  # raises unless A is positive definite
    return np.linalg.solve(A, B)


def solve_ridge(
    gram: ArrayLike,
    B: ArrayLike,
    alpha: float,
    solver: Solver | None = None,
    noise: Array | float = 0.0,
    *,
    overwrite: bool = False,
) -> Array:
    """Return (gram + alpha·I)⁻¹ B for a symmetric `gram`. `overwrite` saves a copy of `gram`.

    IllConditionedError is raised if rounding could change the result by more than 1%. To find
    out, we also solve for a vector that we already know, and for the effect of `noise`: the
    length of the error in each row of `gram`, if it was computed in a coarser type than its own.
    """
    gram, B = np.asarray(gram), np.asarray(B)
    if gram.shape != (len(B), len(B)):
        raise ValueError(f"B has {len(B)} rows, so gram must be that square, not {gram.shape}.")
    gram = gram.astype(np.float32 if gram.dtype == np.float32 else float, copy=not overwrite)
    gram[np.diag_indices(len(gram))] += check_number("alpha", alpha)
    known, jitter = np.random.default_rng(0).normal(size=(2, len(gram))).astype(gram.dtype)
    with np.errstate(over="ignore", invalid="ignore"):
        sides = np.column_stack([B, gram @ known, noise * jitter]).astype(gram.dtype, copy=False)
    if not np.isfinite(sides).all():
        raise IllConditionedError("The matrix holds NaN or overflowed. Scale the inputs down.")
    try:
        answers = (solver or scipy_solver)(gram, sides)
    except np.linalg.LinAlgError as error:
        raise IllConditionedError(
            f"With alpha={alpha:g} the matrix is not positive definite: either it is singular "
            "(use a larger alpha), or it comes from a similarity that is not a kernel."
        ) from error
    W, miss = answers[:, :-2], np.linalg.norm(answers[:, -2] - known) / np.linalg.norm(known)
    # Noise is judged by its effect on the fitted values, whose squared length is WᵀB.
    wobble = (sides[:, -1] @ answers[:, -1]) * np.vdot(W, W) / len(W)
    if not (miss <= LARGEST_ERROR and wobble <= LARGEST_ERROR**2 * np.vdot(W, sides[:, :-2])):
        raise IllConditionedError(
            f"With alpha={alpha:g} the system is so ill-conditioned that rounding could change "
            f"the answer by more than {LARGEST_ERROR:.0%}. Use a larger alpha, or scale the inputs."
        )
    return W.reshape(B.shape)


def ridge_by_svd(X: Array, y: Array, alpha: float) -> tuple[Array, Array]:
    """Return the W and b that minimise |XW + b − y|² + alpha |W|², and among ties the least W."""
    x_mean, y_mean = X.mean(axis=0), y.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - x_mean, full_matrices=False)
    real = s > s[0] * max(X.shape) * np.finfo(s.dtype).eps  # the rest is rounding error
    W = (Vt[real].T * (s[real] / (s[real] ** 2 + alpha))) @ (U[:, real].T @ (y - y_mean))
    return W, y_mean - x_mean @ W


class StreamingRidge:
    """Ridge regression on features that arrive in chunks, in memory that ignores their number.

    Call `add(F, Y)` for each chunk and then `solve(alpha)`, for as many alphas as you like.
    Chunks of float32 are multiplied in float32, which is twice as fast, and summed in float64.

    Attributes:
        gram, cross: FᵀF and FᵀY over all rows so far, with F and Y centred on their means.
    """

    gram: Array
    cross: Array
    feature_mean: Array
    target_mean: Array
    _noise: Array

    def __init__(self) -> None:
        self.n_rows = 0
        self._columns: list[Any] | None = None

    def add(self, F: ArrayLike, Y: ArrayLike) -> None:
        """Take in features of shape (rows, d) and targets of shape (rows,) or (rows, outputs)."""
        columns = columns_of(F)
        check_same_columns(columns, self._columns)
        F = check_features(F)
        Y = check_targets(Y, len(F))
        self._make_room(F.shape[1], Y.shape[1:])
        share = len(F) / (self.n_rows + len(F))
        feature_gap = F.mean(axis=0, dtype=np.float64) - self.feature_mean
        target_gap = Y.mean(axis=0, dtype=np.float64) - self.target_mean
        # Centring on this point between the old mean and the chunk's adds the chunk's own
        # scatter and the part due to the gap between the means, with nothing to cancel later.
        between = 1 - np.sqrt(1 - share)
        F = F - (self.feature_mean + between * feature_gap).astype(F.dtype)
        Y = (Y - (self.target_mean + between * target_gap)).astype(F.dtype)
        scatter = F.T @ F
        self.gram += scatter
        self._noise = np.hypot(self._noise, _rounding_noise(scatter))
        self.cross += F.T @ Y
        self.feature_mean += share * feature_gap
        self.target_mean += share * target_gap
        self.n_rows += len(F)
        self._columns = self._columns or columns

    def solve(
        self,
        alpha: float,
        solver: Solver | None = None,
        intercept: bool = True,
        penalty: Array | None = None,
    ) -> tuple[Array, Array]:
        """Return the weights w and intercept b that minimise |Fw + b − Y|² + alpha·|w|².

        A matrix `penalty` P replaces |w|² by wᵀPw. Without `intercept`, b is zero.
        """
        if not self.n_rows:
            raise ValueError("There is nothing to solve yet. Call add(F, Y) first.")
        return solve_in_place(deepcopy(self), alpha, solver, intercept, penalty)

    def _make_room(self, n_features: int, outputs: tuple[int, ...]) -> None:
        shape = (n_features, *outputs)
        if not self.n_rows:
            check_square_fits(n_features, bytes_per_entry=16, advice="Use fewer features.")
            self.gram, self.cross = np.zeros((n_features, n_features)), np.zeros(shape)
            self.feature_mean, self.target_mean = np.zeros(n_features), np.zeros(outputs)
            self._noise = np.zeros(n_features)
        elif shape != self.cross.shape:
            raise ValueError(
                f"This chunk has (features, outputs) = {shape}, earlier ones {self.cross.shape}."
            )


def solve_in_place(
    sums: StreamingRidge,
    alpha: float,
    solver: Solver | None,
    intercept: bool,
    penalty: Array | None,
) -> tuple[Array, Array]:
    """Do `StreamingRidge.solve` in the memory of sums that will not be used again."""
    gram, cross, noise = sums.gram, sums.cross, sums._noise
    blocks = list(chunks(len(gram), 256))  # so that no temporary is as large as the matrix
    if penalty is not None:
        noise = np.hypot(noise, check_number("alpha", alpha) * _rounding_noise(penalty))
        for rows in blocks:
            gram[rows] += alpha * penalty[rows]
    if not intercept:
        totals = sums.n_rows * sums.feature_mean
        cross += np.multiply.outer(totals, sums.target_mean)
        for rows in blocks:
            gram[rows] += np.outer(totals[rows], sums.feature_mean)
    ridge = alpha if penalty is None else 0
    weights = solve_ridge(gram, cross, ridge, solver, noise, overwrite=True)
    return weights, intercept * (sums.target_mean - sums.feature_mean @ weights)


def _rounding_noise(products: Array) -> Array:
    """Return the likely length of the rounding error in each row of a matrix of dot products."""
    return 2 * np.finfo(products.dtype).eps * np.sqrt(np.vecdot(products, products))
