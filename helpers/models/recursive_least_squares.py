"""Ridge regression whose weights are up to date after every batch."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, chunks
from helpers.models.base import (
    check_count,
    check_features,
    check_number,
    check_same_columns,
    check_targets,
    columns_of,
)
from helpers.models.least_squares import LARGEST_ERROR, IllConditionedError, Solver, solve_ridge


def absorb(
    W: Array, P: Array, F: Array, Y: Array, solver: Solver | None = None
) -> tuple[Array, Array]:
    """Return the weights W and the inverse P = (ΨᵀΨ + λI)⁻¹ after new rows F with targets Y."""
    FP = F @ P  # (rows, m)
    gain = solve_ridge(FP @ F.T, FP, 1.0, solver).T  # P Fᵀ (F P Fᵀ + I)⁻¹
    return W + gain @ (Y - F @ W), P - gain @ FP


class RecursiveLeastSquares:
    """Keeps `weights`, shape (features, outputs), equal to ridge's on every row seen so far."""

    def __init__(
        self, n_features: int, n_outputs: int, alpha: float, solver: Solver | None = None
    ) -> None:
        self.alpha, self.solver = check_number("alpha", alpha, least=1e-12), solver
        shape = check_count("n_features", n_features), check_count("n_outputs", n_outputs)
        self.weights, self.inverse = np.zeros(shape), np.eye(n_features) / alpha
        self._sum_of_squares = 0.0
        self._columns: list[Any] | None = None

    def update(self, F: ArrayLike, Y: ArrayLike) -> None:
        """Learn from some more rows. A batch that is refused changes nothing."""
        columns = columns_of(F)
        check_same_columns(columns, self._columns)
        F = check_features(F).astype(float, copy=False)
        Y = check_targets(Y, len(F)).reshape(len(F), -1)
        if (shape := (F.shape[1], Y.shape[1])) != self.weights.shape:
            raise ValueError(f"Expected (features, outputs) = {self.weights.shape}, not {shape}.")
        # The inverse starts at 1/alpha and shrinks by subtraction, which loses small results.
        total = self._sum_of_squares + np.sum(F**2)
        if np.finfo(float).eps * total / self.alpha > LARGEST_ERROR:
            raise IllConditionedError(
                f"alpha={self.alpha:g} is lost in rounding beside features this large. "
                "Use a larger alpha, or scale the features down."
            )
        state = self.weights, self.inverse
        for rows in chunks(len(F), 128):
            state = absorb(*state, F[rows], Y[rows], self.solver)
        (self.weights, self.inverse), self._sum_of_squares = state, total
        self._columns = self._columns or columns
