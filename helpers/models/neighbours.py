"""Nearest neighbours in NumPy alone, for the labs. Experiments use scikit-learn's."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels, in_blocks
from helpers.models.base import (
    Classifier,
    Estimator,
    Regressor,
    check_count,
    check_features,
    check_labels,
    check_targets,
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

    def _remember(self, X: Array, targets: Array) -> Self:
        if check_count("n_neighbors", self.n_neighbors) > len(X):
            raise ValueError(f"n_neighbors is {self.n_neighbors}, but X has only {len(X)} rows.")
        self.examples_, self.targets_, self.n_features_in_ = X.copy(), targets.copy(), X.shape[1]
        return self

    def _average(self, X: ArrayLike) -> Array:
        rows = self._check_fitted_input(X)
        known = self.examples_, self.targets_, self.n_neighbors
        return in_blocks(lambda block: neighbour_average(block, *known), rows, 512)


class NeighboursRegressor(_Neighbours, Regressor):
    """Predict the mean target of the `n_neighbors` closest training rows."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep the training data."""
        X = check_features(X)
        return self._remember(X, check_targets(y, len(X)))

    def predict(self, X: ArrayLike) -> Array:
        """Return the neighbours' mean target."""
        return self._average(X)


class NeighboursClassifier(_Neighbours, Classifier):
    """Let the `n_neighbors` closest training rows vote; a tie goes to the first class."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep the training data."""
        X = check_features(X)
        self.classes_, y = check_labels(y, len(X))
        return self._remember(X, np.eye(len(self.classes_))[y])

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return each class's share of the votes, shape (n, classes)."""
        return self._average(X)

    def predict(self, X: ArrayLike) -> Labels:
        """Return the class with the most votes."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]
