"""Nearest neighbours in NumPy alone, for the labs. Experiments use scikit-learn's."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels, in_blocks
from helpers.models.base import (
    Classifier,
    Estimator,
    Regressor,
    check_count,
)
from helpers.models.prototypes import squared_l2


def neighbour_average(X: Array, examples: Array, targets: Array, k: int) -> Array:
    """Return, for each row of X, the mean target of the k examples closest to it."""
    distances = squared_l2(X, examples)  # (n, examples)
    if k == 1:
        return targets[distances.argmin(axis=1)]
    return targets[np.argpartition(distances, k - 1, axis=1)[:, :k]].mean(axis=1)


@dataclass(eq=False, repr=False)
class _Neighbours(Estimator):
    n_neighbors: int = 5

    def _remember(self, X: Array, targets: Array) -> None:
        if check_count("n_neighbors", self.n_neighbors) > len(X):
            raise ValueError(f"n_neighbors is {self.n_neighbors}, but n_samples={len(X)}.")
        self.examples_, self.targets_ = X.copy(), targets.copy()

    def _average(self, X: ArrayLike) -> Array:
        rows = self._check_fitted_input(X)
        known = self.examples_, self.targets_, self.n_neighbors
        return in_blocks(lambda block: neighbour_average(block, *known), rows, 512)


class NeighboursRegressor(_Neighbours, Regressor):
    """Predict the mean target of the `n_neighbors` closest training rows."""

    def _fit(self, X: Array, y: Array) -> None:
        """Keep the training data."""
        self._remember(X, y)

    def predict(self, X: ArrayLike) -> Array:
        """Return the neighbours' mean target."""
        return self._average(X)


class NeighboursClassifier(_Neighbours, Classifier):
    """Let the `n_neighbors` closest training rows vote; a tie goes to the first class."""

    def _fit(self, X: Array, y: Labels, classes: Labels) -> None:
        """Keep the training data."""
        self._remember(X, np.eye(len(classes))[y])

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return each class's share of the votes, shape (n, classes)."""
        return self._average(X)

    def predict(self, X: ArrayLike) -> Labels:
        """Return the class with the most votes."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]
