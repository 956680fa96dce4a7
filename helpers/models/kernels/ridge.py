"""Kernel ridge regression, and classification by regression on one-hot targets."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels, chunks
from helpers.models.base import (
    Classifier,
    Estimator,
    Regressor,
    check_count,
    check_number,
)
from helpers.models.kernels.functions import RBF, Similarity, as_kernel
from helpers.models.kernels.solvers import draw_landmarks, exact, kernel_times, nystrom
from helpers.models.least_squares import IllConditionedError, Solver


def scaled_rbf(X: Array) -> RBF:
    """Return the Gaussian kernel that falls to 1/e² at the typical distance between rows of X."""
    mean = X.mean(axis=0, dtype=np.float64)
    spread = sum(np.sum((X[rows] - mean) ** 2) for rows in chunks(len(X), 1024)) / len(X)
    return RBF(float(1 / spread) if spread > 0 else 1.0)


@dataclass(eq=False, repr=False)
class KernelRidge(Estimator):
    """Fit f(x) = Σ a_i k(x_i, x) by least squares. For an intercept, add 1 to the kernel.

    Data in float32 is fitted in float32 unless that proves too coarse, and then in float64.

    Args:
        kernel: a kernel, or a function (X, Z) -> matrix. None is an RBF scaled to the data.
        alpha: the ridge penalty λ.
        n_landmarks: None for the exact fit. Otherwise the sum runs over this many random rows
            (Nyström's method), and memory does not grow with the number of rows.
        random_state: the seed that picks the landmarks.
        solver: None for SciPy's Cholesky; in the browser, `least_squares.numpy_solver`.

    Attributes:
        support_, support_vectors_: the indices of the rows x_i in the sum, and those rows.
        dual_coef_: their coefficients a_i, with a column for each output or class.
    """

    kernel: Similarity | None = None
    alpha: float = 0.1
    n_landmarks: int | None = None
    random_state: int | None = 0
    solver: Solver | None = None

    def _solve(self, X: Array, Y: Array) -> None:
        alpha = check_number("alpha", self.alpha)
        kernel = scaled_rbf(X) if self.kernel is None else deepcopy(as_kernel(self.kernel))
        count = len(X) if self.n_landmarks is None else check_count("n_landmarks", self.n_landmarks)
        support = draw_landmarks(len(X), count, self.random_state)

        def attempt(rows: Array, careful: bool) -> tuple[Array, Array]:
            with np.errstate(over="ignore", invalid="ignore"):  # `finite` reports an overflow
                if len(rows) == len(X):
                    return rows, exact(kernel, rows, Y, alpha, self.solver)
                return rows, nystrom(kernel, X, Y, rows, alpha, self.solver, careful)

        fitted = None
        try:
            fitted = attempt(X[support], careful=False)
        except IllConditionedError:
            if X.dtype == np.float64 and len(support) == len(X):
                raise
        # Outside the handler, so that the failed attempt's matrix has been freed.
        rows, coefficients = fitted or attempt(X[support].astype(np.float64), careful=True)
        self.support_, self.support_vectors_ = support, rows
        self.kernel_, self.dual_coef_ = kernel, coefficients.astype(rows.dtype)

    def _outputs(self, X: ArrayLike) -> Array:
        rows = self._check_fitted_input(X)
        with np.errstate(over="ignore", invalid="ignore"):
            return kernel_times(self.kernel_, rows, self.support_vectors_, self.dual_coef_)

    def _similarities(self, X: ArrayLike) -> Array:
        rows = self._check_fitted_input(X)
        return self.kernel_(rows, self.support_vectors_)


class KernelRidgeRegressor(KernelRidge, Regressor):
    """Kernel ridge regression with one output or several. `KernelRidge` lists the arguments."""

    def _fit(self, X: Array, y: Array) -> None:
        """Solve for the coefficients."""
        self._solve(X, y)

    def predict(self, X: ArrayLike) -> Array:
        """Return Σ a_i k(x_i, x) for each row x."""
        return self._outputs(X)

    def contributions(self, X: ArrayLike) -> Array:
        """Return the terms a_i k(x_i, x), shape (n, support[, outputs]); axis 1 sums to ŷ."""
        return np.einsum("ns,s...->ns...", self._similarities(X), self.dual_coef_)


class KernelRidgeClassifier(KernelRidge, Classifier):
    """Regress on a 0-or-1 column for each class. `KernelRidge` lists the arguments."""

    def _fit(self, X: Array, y: Labels, classes: Labels) -> None:
        """Solve for the coefficients of every class at once."""
        self._solve(X, y[:, None] == np.arange(len(classes)))

    def class_scores(self, X: ArrayLike) -> Array:
        """Return a score for each class, shape (n, classes). They are not probabilities."""
        return self._outputs(X)

    def decision_function(self, X: ArrayLike) -> Array:
        """Return the class scores or, as scikit-learn does for two classes, their difference."""
        scores = self._outputs(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: ArrayLike) -> Labels:
        """Return the class with the highest score."""
        best = self._outputs(X).argmax(axis=1)
        return self.classes_[best]

    def contributions(self, X: ArrayLike) -> Array:
        """Return the terms a_i k(x_i, x) of each row's winning score, shape (n, support)."""
        K = self._similarities(X)
        return K * self.dual_coef_.T[(K @ self.dual_coef_).argmax(axis=1)]
